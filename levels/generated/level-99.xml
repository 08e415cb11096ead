<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.2829" y="-3.3601" rotation="45" scaleX="1.2366" scaleY="0.6183" />
<Platform type="Platform" material="" x="1.897" y="-3.5" rotation="0" scaleX="6.3749" scaleY="1.7489" />
<Block type="SquareSmall" material="stone" x="0.932" y="-2.7104" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.402" y="-2.7104" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.872" y="-2.7104" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.342" y="-2.7104" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.812" y="-2.7104" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.167" y="-2.2654" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.637" y="-2.2654" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.107" y="-2.2654" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.577" y="-2.2654" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.402" y="-1.8204" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.872" y="-1.8204" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.342" y="-1.8204" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.637" y="-1.3754" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.107" y="-1.3754" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.872" y="-0.9304" rotation="0" />
<Block type="RectSmall" material="ice" x="5.2428" y="-3.06" rotation="90" />
<Block type="RectSmall" material="ice" x="7.0028" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="6.1228" y="-2.51" rotation="0" />
<Block type="RectFat" material="stone" x="5.3478" y="-1.96" rotation="90" />
<Block type="RectFat" material="stone" x="6.8978" y="-1.96" rotation="90" />
<Block type="RectBig" material="stone" x="6.1228" y="-1.41" rotation="0" />
<Block type="SquareTiny" material="wood" x="5.3278" y="-1.18" rotation="0" />
<Block type="SquareTiny" material="wood" x="6.9178" y="-1.18" rotation="0" />
<Platform type="Platform" material="" x="6.1478" y="0.6297" rotation="0" scaleX="3.8739" scaleY="0.4688" />
<Block type="RectMedium" material="ice" x="5.4328" y="1.6347" rotation="90" />
<Block type="RectMedium" material="ice" x="6.8128" y="1.6347" rotation="90" />
<Block type="RectMedium" material="ice" x="6.1228" y="2.5997" rotation="0" />
<Block type="TriangleHole" material="wood" x="6.1228" y="3.1447" rotation="0" />
<Pig type="BasicMedium" material="" x="6.1228" y="-2.005" rotation="0" />
<Pig type="BasicSmall" material="" x="6.1243" y="-1.077" rotation="0" />
</GameObjects>
</Level>
