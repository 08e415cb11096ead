<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="3" y="0" rotation="0" scaleX="6" scaleY="1" />
<Block type="RectSmall" material="ice" x="2.350" y="0.745" rotation="90" />
<Block type="RectSmall" material="ice" x="3.650" y="0.745" rotation="90" />
<Block type="RectMedium" material="ice" x="3.000" y="1.280" rotation="0" />
<Pig type="BasicSmall" material="" x="3.000" y="0.540" rotation="0" />
<Block type="CircleSmall" material="stone" x="3.000" y="1.600" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.400" y="0.535" rotation="0" />
<Block type="RectSmall" material="stone" x="5.850" y="-3.075" rotation="90" />
<Block type="RectSmall" material="stone" x="7.150" y="-3.075" rotation="90" />
<Block type="RectMedium" material="stone" x="6.500" y="-2.540" rotation="0" />
<Pig type="BasicSmall" material="" x="6.500" y="-3.280" rotation="0" />
<Block type="TriangleHole" material="ice" x="6.500" y="-2.010" rotation="0" />
</GameObjects>
</Level>
