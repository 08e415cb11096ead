<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="ice" x="-0.3466" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="1.4134" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="0.5334" y="-2.51" rotation="0" />
<Block type="RectTiny" material="ice" x="-0.3466" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.3466" y="-1.725" rotation="90" />
<Block type="RectTiny" material="ice" x="1.4134" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="1.4134" y="-1.725" rotation="90" />
<Block type="RectBig" material="stone" x="0.5334" y="-1.385" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.2571" y="-1.05" rotation="0" />
<Block type="CircleSmall" material="stone" x="1.3329" y="-1.05" rotation="0" />
<Block type="RectFat" material="ice" x="3.2443" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="4.7943" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="4.0193" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.2443" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.2443" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7943" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7943" y="-1.725" rotation="0" />
<Block type="RectBig" material="wood" x="4.0193" y="-1.385" rotation="0" />
<Block type="CircleSmall" material="ice" x="3.2288" y="-1.05" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.8188" y="-1.05" rotation="0" />
<Block type="RectTiny" material="stone" x="7.1578" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="7.1578" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="8.5378" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="8.5378" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="7.8478" y="-2.485" rotation="0" />
<Block type="RectMedium" material="stone" x="7.1578" y="-1.52" rotation="90" />
<Block type="RectMedium" material="stone" x="8.5378" y="-1.52" rotation="90" />
<Block type="RectMedium" material="stone" x="7.8478" y="-0.555" rotation="0" />
<Block type="SquareTiny" material="wood" x="7.2428" y="-0.325" rotation="0" />
<Block type="SquareTiny" material="wood" x="8.4528" y="-0.325" rotation="0" />
<Platform type="Platform" material="" x="7.8728" y="1.0947" rotation="0" scaleX="5.3975" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="4.0208" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="0.5349" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8493" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8493" y="-3.277" rotation="0" />
</GameObjects>
</Level>
