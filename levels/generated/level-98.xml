<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="wood" x="-1.6047" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="0.1553" y="-2.645" rotation="90" />
<Block type="RectBig" material="wood" x="-0.7247" y="-1.68" rotation="0" />
<Block type="TriangleHole" material="stone" x="-0.7247" y="-1.135" rotation="0" />
<Platform type="Platform" material="" x="2.9491" y="-3.2495" rotation="45" scaleX="2.2142" scaleY="1.1071" />
<Platform type="Platform" material="" x="4.6611" y="-3.5" rotation="0" scaleX="4.5674" scaleY="3.1313" />
<Block type="RectFat" material="ice" x="4.0511" y="-2.058" rotation="90" />
<Block type="RectFat" material="ice" x="5.2211" y="-2.058" rotation="90" />
<Block type="RectMedium" material="ice" x="4.6361" y="-1.508" rotation="0" />
<Block type="RectSmall" material="stone" x="3.9461" y="-0.958" rotation="90" />
<Block type="RectSmall" material="stone" x="5.3261" y="-0.958" rotation="90" />
<Block type="RectMedium" material="wood" x="4.6361" y="-0.408" rotation="0" />
<Block type="Triangle" material="wood" x="4.6291" y="0.127" rotation="0" />
<Pig type="BasicSmall" material="" x="4.6376" y="-2.275" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.7232" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="4.6376" y="-1.175" rotation="0" />
</GameObjects>
</Level>
