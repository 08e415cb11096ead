<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="ice" x="-0.1937" y="-3.27" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.1937" y="-2.825" rotation="90" />
<Block type="RectTiny" material="ice" x="1.1863" y="-3.27" rotation="90" />
<Block type="RectTiny" material="ice" x="1.1863" y="-2.825" rotation="90" />
<Block type="RectMedium" material="ice" x="0.4963" y="-2.485" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.1937" y="-2.145" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.1937" y="-1.7" rotation="90" />
<Block type="RectTiny" material="wood" x="1.1863" y="-2.145" rotation="90" />
<Block type="RectTiny" material="wood" x="1.1863" y="-1.7" rotation="90" />
<Block type="RectMedium" material="stone" x="0.4963" y="-1.36" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.0887" y="-1.02" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.0887" y="-0.575" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.0813" y="-1.02" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.0813" y="-0.575" rotation="0" />
<Block type="RectMedium" material="ice" x="0.4963" y="-0.235" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.1087" y="-0.005" rotation="0" />
<Block type="SquareTiny" material="stone" x="1.1013" y="-0.005" rotation="0" />
<Platform type="Platform" material="" x="0.5213" y="1.4303" rotation="0" scaleX="3.3956" scaleY="0.4688" />
<Platform type="Platform" material="" x="2.3982" y="-3.3607" rotation="45" scaleX="1.2316" scaleY="0.6158" />
<Platform type="Platform" material="" x="3.8523" y="-3.5" rotation="0" scaleX="4.1085" scaleY="1.7417" />
<Block type="RectSmall" material="wood" x="3.1373" y="-2.5027" rotation="90" />
<Block type="RectSmall" material="wood" x="4.5173" y="-2.5027" rotation="90" />
<Block type="RectMedium" material="wood" x="3.8273" y="-1.9527" rotation="0" />
<Block type="RectMedium" material="wood" x="3.1373" y="-0.9877" rotation="90" />
<Block type="RectMedium" material="wood" x="4.5173" y="-0.9877" rotation="90" />
<Block type="RectMedium" material="stone" x="3.8273" y="-0.0227" rotation="0" />
<Block type="CircleSmall" material="ice" x="3.2268" y="0.3123" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.4368" y="0.3123" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.6079" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.6079" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.7779" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.7779" y="-2.825" rotation="0" />
<Block type="RectMedium" material="wood" x="7.1929" y="-2.485" rotation="0" />
<Block type="CircleSmall" material="ice" x="6.5924" y="-2.15" rotation="0" />
<Block type="CircleSmall" material="ice" x="7.8024" y="-2.15" rotation="0" />
<Platform type="Platform" material="" x="7.2179" y="-0.5715" rotation="0" scaleX="5.527" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="3.8288" y="-1.6197" rotation="0" />
<Pig type="BasicSmall" material="" x="0.4978" y="-2.152" rotation="0" />
</GameObjects>
</Level>
