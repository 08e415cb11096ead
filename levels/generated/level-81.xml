<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-0.7816" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="0.7684" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="-0.0066" y="-2.51" rotation="0" />
<Block type="RectTiny" material="stone" x="-0.8016" y="-2.17" rotation="90" />
<Block type="RectTiny" material="stone" x="0.7884" y="-2.17" rotation="90" />
<Platform type="Platform" material="" x="0.0184" y="-0.8233" rotation="0" scaleX="6.3721" scaleY="0.4688" />
<Block type="RectMedium" material="wood" x="-1.5516" y="0.1817" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.1716" y="0.1817" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.8616" y="1.1467" rotation="0" />
<Block type="RectMedium" material="wood" x="0.1584" y="0.1817" rotation="90" />
<Block type="RectMedium" material="wood" x="1.5384" y="0.1817" rotation="90" />
<Block type="RectMedium" material="wood" x="0.8484" y="1.1467" rotation="0" />
<Block type="CircleSmall" material="stone" x="-1.4621" y="1.4817" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.2521" y="1.4817" rotation="0" />
<Block type="TriangleHole" material="stone" x="0.8484" y="1.6917" rotation="0" />
<Block type="RectSmall" material="ice" x="2.7616" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="4.1416" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="3.4516" y="-2.51" rotation="0" />
<Block type="RectFat" material="ice" x="2.8666" y="-1.96" rotation="90" />
<Block type="RectFat" material="ice" x="4.0366" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="3.4516" y="-1.41" rotation="0" />
<Block type="RectSmall" material="stone" x="2.7616" y="-0.86" rotation="90" />
<Block type="RectSmall" material="stone" x="4.1416" y="-0.86" rotation="90" />
<Block type="RectMedium" material="stone" x="3.4516" y="-0.31" rotation="0" />
<Block type="RectTiny" material="ice" x="2.8466" y="0.03" rotation="90" />
<Block type="RectTiny" material="ice" x="4.0566" y="0.03" rotation="90" />
<Pig type="BasicSmall" material="" x="-0.8601" y="1.4797" rotation="0" />
<Pig type="BasicMedium" material="" x="3.4516" y="-0.905" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.0051" y="-3.277" rotation="0" />
<TNT type="" material="" x="3.4516" y="-2.055" rotation="0" />
</GameObjects>
</Level>
