<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.2643" y="-3.3677" rotation="45" scaleX="1.1698" scaleY="0.5849" />
<Platform type="Platform" material="" x="2.581" y="-3.5" rotation="0" scaleX="6.8259" scaleY="1.6543" />
<Block type="SquareSmall" material="ice" x="1.616" y="-2.7406" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.086" y="-2.7406" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.556" y="-2.7406" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.026" y="-2.7406" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.496" y="-2.7406" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.851" y="-2.2956" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.321" y="-2.2956" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.791" y="-2.2956" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.261" y="-2.2956" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.086" y="-1.8506" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.556" y="-1.8506" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.026" y="-1.8506" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.321" y="-1.4056" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.791" y="-1.4056" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.556" y="-0.9606" rotation="0" />
<Platform type="Platform" material="" x="6.7074" y="-3.1983" rotation="45" scaleX="2.6668" scaleY="1.3334" />
<Platform type="Platform" material="" x="8.3046" y="-3.5" rotation="0" scaleX="4.0482" scaleY="3.7715" />
<Block type="SquareHole" material="stone" x="7.8396" y="-1.8581" rotation="0" />
<Block type="SquareHole" material="stone" x="8.7196" y="-1.8581" rotation="0" />
<Block type="SquareHole" material="ice" x="8.2796" y="-1.0031" rotation="0" />
<Pig type="BasicSmall" material="" x="8.2811" y="-0.3601" rotation="0" />
<Pig type="BasicSmall" material="" x="2.5575" y="-0.5226" rotation="0" />
</GameObjects>
</Level>
