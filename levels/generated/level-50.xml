<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="stone" x="0.5442" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="1.9242" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="1.2342" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.6492" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.6492" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.8192" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.8192" y="-1.725" rotation="0" />
<Block type="RectMedium" material="ice" x="1.2342" y="-1.385" rotation="0" />
<Block type="RectSmall" material="stone" x="0.5442" y="-0.835" rotation="90" />
<Block type="RectSmall" material="stone" x="1.9242" y="-0.835" rotation="90" />
<Block type="RectMedium" material="stone" x="1.2342" y="-0.285" rotation="0" />
<Block type="TriangleHole" material="ice" x="1.2342" y="0.26" rotation="0" />
<Block type="RectFat" material="ice" x="4.5009" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="6.0509" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="5.2759" y="-2.51" rotation="0" />
<Block type="TriangleHole" material="wood" x="5.2759" y="-1.965" rotation="0" />
<Pig type="BasicSmall" material="" x="1.2357" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="5.2774" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="1.2357" y="-3.277" rotation="0" />
<TNT type="" material="" x="1.2342" y="-0.93" rotation="0" />
</GameObjects>
</Level>
