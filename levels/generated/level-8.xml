<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.0625" y="-3.2388" rotation="45" scaleX="2.3085" scaleY="1.1542" />
<Platform type="Platform" material="" x="1.3608" y="-3.5" rotation="0" scaleX="6.7565" scaleY="3.2647" />
<Block type="RectMedium" material="stone" x="0.4558" y="-1.6003" rotation="90" />
<Block type="RectMedium" material="stone" x="2.2158" y="-1.6003" rotation="90" />
<Block type="RectBig" material="stone" x="1.3358" y="-0.6353" rotation="0" />
<Block type="CircleSmall" material="stone" x="0.5453" y="-0.3003" rotation="0" />
<Block type="CircleSmall" material="stone" x="2.1353" y="-0.3003" rotation="0" />
<Platform type="Platform" material="" x="4.5659" y="-3.2983" rotation="45" scaleX="1.7829" scaleY="0.8915" />
<Platform type="Platform" material="" x="5.9177" y="-3.5" rotation="0" scaleX="3.5942" scaleY="2.5214" />
<Block type="SquareHole" material="ice" x="5.4527" y="-2.2581" rotation="0" />
<Block type="SquareHole" material="ice" x="6.3327" y="-2.2581" rotation="0" />
<Block type="SquareHole" material="stone" x="5.8927" y="-1.4031" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.8104" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.2804" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.7504" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="9.2204" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.0454" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.5154" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.9854" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.2804" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7504" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.5154" y="-1.935" rotation="0" />
<Platform type="Platform" material="" x="8.5404" y="0.1026" rotation="0" scaleX="3.3112" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="7.8104" y="0.4826" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.2804" y="0.4826" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7504" y="0.4826" rotation="0" />
<Block type="SquareSmall" material="wood" x="9.2204" y="0.4826" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.0454" y="0.9276" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.5154" y="0.9276" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.9854" y="0.9276" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.2804" y="1.3726" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7504" y="1.3726" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.5154" y="1.8176" rotation="0" />
<Pig type="BasicBig" material="" x="5.8927" y="-0.4831" rotation="0" />
<Pig type="BasicSmall" material="" x="8.5169" y="-1.497" rotation="0" />
<TNT type="" material="" x="1.3358" y="-2.1103" rotation="0" />
</GameObjects>
</Level>
