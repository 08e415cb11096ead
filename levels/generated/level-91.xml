<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-0.42" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="0.75" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="0.165" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.42" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.42" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.75" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.75" y="-1.725" rotation="0" />
<Block type="RectMedium" material="wood" x="0.165" y="-1.385" rotation="0" />
<Block type="RectSmall" material="stone" x="-0.525" y="-0.835" rotation="90" />
<Block type="RectSmall" material="stone" x="0.855" y="-0.835" rotation="90" />
<Block type="RectMedium" material="stone" x="0.165" y="-0.285" rotation="0" />
<Block type="TriangleHole" material="ice" x="0.165" y="0.26" rotation="0" />
<Block type="RectFat" material="wood" x="2.5287" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="3.6987" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="3.1137" y="-2.51" rotation="0" />
<Block type="RectFat" material="wood" x="4.2387" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="5.4087" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8237" y="-2.51" rotation="0" />
<Block type="RectMedium" material="ice" x="3.2787" y="-1.545" rotation="90" />
<Block type="RectMedium" material="ice" x="4.6587" y="-1.545" rotation="90" />
<Block type="RectMedium" material="ice" x="3.9687" y="-0.58" rotation="0" />
<Block type="TriangleHole" material="wood" x="3.9687" y="-0.035" rotation="0" />
<Block type="RectFat" material="stone" x="7.5455" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="8.7155" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="8.1305" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="7.4405" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="8.8205" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="8.1305" y="-1.41" rotation="0" />
<Block type="SquareTiny" material="wood" x="7.5255" y="-1.18" rotation="0" />
<Block type="SquareTiny" material="wood" x="8.7355" y="-1.18" rotation="0" />
<Pig type="BasicMedium" material="" x="8.1305" y="-2.005" rotation="0" />
<Pig type="BasicSmall" material="" x="3.1152" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="0.1665" y="-3.277" rotation="0" />
<Pig type="BasicMedium" material="" x="3.9687" y="-2.005" rotation="0" />
</GameObjects>
</Level>
