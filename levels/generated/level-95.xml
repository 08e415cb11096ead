<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.1787" y="-3.2757" rotation="45" scaleX="1.9824" scaleY="0.9912" />
<Platform type="Platform" material="" x="-0.8404" y="-3.5" rotation="0" scaleX="3.4814" scaleY="2.8036" />
<Block type="RectFat" material="wood" x="-1.4504" y="-2.1629" rotation="90" />
<Block type="RectFat" material="wood" x="-0.2804" y="-2.1629" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.8654" y="-1.6129" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.4504" y="-1.2729" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.4504" y="-0.8279" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.2804" y="-1.2729" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.2804" y="-0.8279" rotation="0" />
<Block type="RectMedium" material="stone" x="-0.8654" y="-0.4879" rotation="0" />
<Block type="CircleSmall" material="stone" x="-1.4659" y="-0.1529" rotation="0" />
<Block type="CircleSmall" material="stone" x="-0.2559" y="-0.1529" rotation="0" />
<Platform type="Platform" material="" x="-0.8404" y="1.5232" rotation="0" scaleX="3.4814" scaleY="0.4688" />
<Block type="SquareHole" material="wood" x="1.8294" y="-3.065" rotation="0" />
<Block type="SquareHole" material="wood" x="2.7094" y="-3.065" rotation="0" />
<Block type="SquareHole" material="wood" x="3.5894" y="-3.065" rotation="0" />
<Block type="SquareHole" material="wood" x="4.4694" y="-3.065" rotation="0" />
<Block type="SquareHole" material="wood" x="2.2694" y="-2.21" rotation="0" />
<Block type="SquareHole" material="wood" x="3.1494" y="-2.21" rotation="0" />
<Block type="SquareHole" material="wood" x="4.0294" y="-2.21" rotation="0" />
<Block type="RectFat" material="ice" x="6.2725" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="ice" x="6.2725" y="-2.515" rotation="0" />
<Block type="RectFat" material="ice" x="9.285" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="ice" x="9.285" y="-2.515" rotation="0" />
<Pig type="BasicSmall" material="" x="3.1509" y="-1.567" rotation="0" />
<Pig type="BasicMedium" material="" x="7.7787" y="-3.105" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.8639" y="-2.3799" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.8639" y="-0.1549" rotation="0" />
<TNT type="" material="" x="-0.8654" y="-1.1579" rotation="0" />
</GameObjects>
</Level>
