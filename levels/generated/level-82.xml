<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="ice" x="-0.9874" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="0.5626" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="-0.2124" y="-2.51" rotation="0" />
<Block type="TriangleHole" material="wood" x="-0.2124" y="-1.965" rotation="0" />
<Block type="RectFat" material="wood" x="2.9968" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="4.5468" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="3.7718" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.9968" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.9968" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.5468" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.5468" y="-1.725" rotation="0" />
<Block type="RectBig" material="ice" x="3.7718" y="-1.385" rotation="0" />
<Block type="RectTiny" material="wood" x="2.9768" y="-1.045" rotation="90" />
<Block type="RectTiny" material="wood" x="4.5668" y="-1.045" rotation="90" />
<Block type="RectSmall" material="stone" x="6.7755" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="8.5355" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="7.6555" y="-2.51" rotation="0" />
<Block type="SquareTiny" material="ice" x="6.8605" y="-2.28" rotation="0" />
<Block type="SquareTiny" material="ice" x="8.4505" y="-2.28" rotation="0" />
<Platform type="Platform" material="" x="7.6805" y="-0.6248" rotation="0" scaleX="4.7928" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="7.657" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7733" y="-1.052" rotation="0" />
<TNT type="" material="" x="7.6555" y="-3.155" rotation="0" />
</GameObjects>
</Level>
