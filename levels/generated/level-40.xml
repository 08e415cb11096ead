<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="0.1977" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="1.5777" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="0.8877" y="-2.51" rotation="0" />
<Block type="RectTiny" material="ice" x="0.1977" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="0.1977" y="-1.725" rotation="90" />
<Block type="RectTiny" material="ice" x="1.5777" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="1.5777" y="-1.725" rotation="90" />
<Block type="RectMedium" material="ice" x="0.8877" y="-1.385" rotation="0" />
<Block type="SquareTiny" material="stone" x="0.2827" y="-1.155" rotation="0" />
<Block type="SquareTiny" material="stone" x="1.4927" y="-1.155" rotation="0" />
<Block type="RectSmall" material="ice" x="3.6884" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="5.0684" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="4.3784" y="-2.51" rotation="0" />
<Block type="RectTiny" material="wood" x="3.7734" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="4.9834" y="-2.17" rotation="90" />
<Platform type="Platform" material="" x="4.4034" y="-0.6889" rotation="0" scaleX="3.3324" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="7.3767" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="8.5467" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="7.9617" y="-2.51" rotation="0" />
<Block type="SquareTiny" material="stone" x="7.3567" y="-2.28" rotation="0" />
<Block type="SquareTiny" material="stone" x="8.5667" y="-2.28" rotation="0" />
<Pig type="BasicSmall" material="" x="0.8892" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="0.8892" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9632" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="4.3799" y="-3.277" rotation="0" />
</GameObjects>
</Level>
