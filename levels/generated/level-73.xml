<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="ice" x="-1.5128" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="-0.3428" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.9278" y="-2.51" rotation="0" />
<Block type="RectFat" material="wood" x="0.1972" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="1.3672" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="0.7822" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="-1.6178" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="-0.2378" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.9278" y="-1.41" rotation="0" />
<Block type="RectSmall" material="wood" x="0.0922" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="1.4722" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="0.7822" y="-1.41" rotation="0" />
<Block type="TriangleHole" material="wood" x="-0.9278" y="-0.865" rotation="0" />
<Block type="RectTiny" material="wood" x="0.1772" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="1.3872" y="-1.07" rotation="90" />
<Platform type="Platform" material="" x="-0.0478" y="0.7965" rotation="0" scaleX="6.7946" scaleY="0.4687" />
<Block type="RectSmall" material="ice" x="-1.6178" y="1.3865" rotation="90" />
<Block type="RectSmall" material="ice" x="-0.2378" y="1.3865" rotation="90" />
<Block type="RectMedium" material="ice" x="-0.9278" y="1.9365" rotation="0" />
<Block type="RectSmall" material="ice" x="0.0922" y="1.3865" rotation="90" />
<Block type="RectSmall" material="ice" x="1.4722" y="1.3865" rotation="90" />
<Block type="RectMedium" material="ice" x="0.7822" y="1.9365" rotation="0" />
<Block type="SquareSmall" material="wood" x="-1.5128" y="2.2765" rotation="0" />
<Block type="SquareSmall" material="wood" x="-1.5128" y="2.7215" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.3428" y="2.2765" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.3428" y="2.7215" rotation="0" />
<Block type="RectMedium" material="wood" x="-0.9278" y="3.0615" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.1972" y="2.2765" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.1972" y="2.7215" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.3672" y="2.2765" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.3672" y="2.7215" rotation="0" />
<Block type="RectMedium" material="wood" x="0.7822" y="3.0615" rotation="0" />
<Block type="CircleSmall" material="wood" x="-1.5283" y="3.3965" rotation="0" />
<Block type="CircleSmall" material="wood" x="-0.3183" y="3.3965" rotation="0" />
<Block type="Triangle" material="ice" x="0.7752" y="3.5965" rotation="0" />
<Block type="RectTiny" material="wood" x="3.9653" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="3.9653" y="-2.825" rotation="90" />
<Block type="RectTiny" material="wood" x="5.7253" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="5.7253" y="-2.825" rotation="90" />
<Block type="RectBig" material="wood" x="4.8453" y="-2.485" rotation="0" />
<Block type="RectFat" material="ice" x="4.0703" y="-1.935" rotation="90" />
<Block type="RectFat" material="ice" x="5.6203" y="-1.935" rotation="90" />
<Block type="RectBig" material="wood" x="4.8453" y="-1.385" rotation="0" />
<Block type="RectTiny" material="wood" x="3.9653" y="-1.045" rotation="90" />
<Block type="RectTiny" material="wood" x="3.9653" y="-0.6" rotation="90" />
<Block type="RectTiny" material="wood" x="5.7253" y="-1.045" rotation="90" />
<Block type="RectTiny" material="wood" x="5.7253" y="-0.6" rotation="90" />
<Block type="RectBig" material="wood" x="4.8453" y="-0.26" rotation="0" />
<Block type="SquareTiny" material="wood" x="4.0503" y="-0.03" rotation="0" />
<Block type="SquareTiny" material="wood" x="5.6403" y="-0.03" rotation="0" />
<Platform type="Platform" material="" x="4.8703" y="1.6095" rotation="0" scaleX="5.4324" scaleY="0.4688" />
<Pig type="BasicSmall" material="" x="0.7837" y="2.2695" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.9263" y="3.3945" rotation="0" />
<Pig type="BasicSmall" material="" x="0.7837" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8468" y="0.073" rotation="0" />
<TNT type="" material="" x="0.7822" y="1.2915" rotation="0" />
</GameObjects>
</Level>
