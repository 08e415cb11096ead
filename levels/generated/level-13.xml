<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="ice" x="-1.5885" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="-1.5885" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.4185" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.4185" y="-2.825" rotation="0" />
<Block type="RectMedium" material="stone" x="-1.0035" y="-2.485" rotation="0" />
<Block type="RectSmall" material="stone" x="-1.6935" y="-1.935" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.3135" y="-1.935" rotation="90" />
<Block type="RectMedium" material="stone" x="-1.0035" y="-1.385" rotation="0" />
<Block type="TriangleHole" material="stone" x="-1.0035" y="-0.84" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.435" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.435" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.605" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.605" y="-2.825" rotation="0" />
<Block type="RectMedium" material="stone" x="2.02" y="-2.485" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.145" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.145" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.315" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.315" y="-2.825" rotation="0" />
<Block type="RectMedium" material="stone" x="3.73" y="-2.485" rotation="0" />
<Block type="RectSmall" material="stone" x="2.185" y="-1.935" rotation="90" />
<Block type="RectSmall" material="stone" x="3.565" y="-1.935" rotation="90" />
<Block type="RectMedium" material="stone" x="2.875" y="-1.385" rotation="0" />
<Block type="CircleSmall" material="wood" x="2.2745" y="-1.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.4845" y="-1.05" rotation="0" />
<Platform type="Platform" material="" x="2.9" y="0.1771" rotation="0" scaleX="5.6426" scaleY="0.4688" />
<Block type="RectFat" material="ice" x="1.435" y="0.7671" rotation="90" />
<Block type="RectFat" material="ice" x="2.605" y="0.7671" rotation="90" />
<Block type="RectMedium" material="ice" x="2.02" y="1.3171" rotation="0" />
<Block type="RectFat" material="ice" x="3.145" y="0.7671" rotation="90" />
<Block type="RectFat" material="ice" x="4.315" y="0.7671" rotation="90" />
<Block type="RectMedium" material="ice" x="3.73" y="1.3171" rotation="0" />
<Block type="RectSmall" material="wood" x="1.33" y="1.8671" rotation="90" />
<Block type="RectSmall" material="wood" x="2.71" y="1.8671" rotation="90" />
<Block type="RectMedium" material="wood" x="2.02" y="2.4171" rotation="0" />
<Block type="RectSmall" material="wood" x="3.04" y="1.8671" rotation="90" />
<Block type="RectSmall" material="wood" x="4.42" y="1.8671" rotation="90" />
<Block type="RectMedium" material="wood" x="3.73" y="2.4171" rotation="0" />
<Block type="TriangleHole" material="stone" x="2.02" y="2.9621" rotation="0" />
<Block type="TriangleHole" material="ice" x="3.73" y="2.9621" rotation="0" />
<Platform type="Platform" material="" x="5.9843" y="-3.324" rotation="45" scaleX="1.5552" scaleY="0.7776" />
<Platform type="Platform" material="" x="7.54" y="-3.5" rotation="0" scaleX="4.3117" scaleY="2.1994" />
<Block type="RectTiny" material="wood" x="6.825" y="-2.5662" rotation="90" />
<Block type="RectTiny" material="wood" x="6.825" y="-2.1212" rotation="90" />
<Block type="RectTiny" material="wood" x="8.205" y="-2.5662" rotation="90" />
<Block type="RectTiny" material="wood" x="8.205" y="-2.1212" rotation="90" />
<Block type="RectMedium" material="wood" x="7.515" y="-1.7812" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.9145" y="-1.4462" rotation="0" />
<Block type="CircleSmall" material="wood" x="8.1245" y="-1.4462" rotation="0" />
<Pig type="BasicSmall" material="" x="7.5165" y="-2.5732" rotation="0" />
<Pig type="BasicSmall" material="" x="2.8765" y="-1.052" rotation="0" />
<Pig type="BasicSmall" material="" x="7.5165" y="-1.4482" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7315" y="-3.277" rotation="0" />
</GameObjects>
</Level>
