<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.3872" y="-3.2359" rotation="45" scaleX="2.3343" scaleY="1.1671" />
<Platform type="Platform" material="" x="2.5224" y="-3.5" rotation="0" scaleX="5.8473" scaleY="3.3012" />
<Block type="RectMedium" material="wood" x="0.9524" y="-1.5886" rotation="90" />
<Block type="RectMedium" material="wood" x="2.3324" y="-1.5886" rotation="90" />
<Block type="RectMedium" material="wood" x="1.6424" y="-0.6236" rotation="0" />
<Block type="RectMedium" material="wood" x="2.6624" y="-1.5886" rotation="90" />
<Block type="RectMedium" material="wood" x="4.0424" y="-1.5886" rotation="90" />
<Block type="RectMedium" material="wood" x="3.3524" y="-0.6236" rotation="0" />
<Block type="RectTiny" material="wood" x="1.8074" y="-0.2836" rotation="90" />
<Block type="RectTiny" material="wood" x="1.8074" y="0.1614" rotation="90" />
<Block type="RectTiny" material="wood" x="3.1874" y="-0.2836" rotation="90" />
<Block type="RectTiny" material="wood" x="3.1874" y="0.1614" rotation="90" />
<Block type="RectMedium" material="ice" x="2.4974" y="0.5014" rotation="0" />
<Block type="SquareHole" material="ice" x="2.4974" y="1.0464" rotation="0" />
<Platform type="Platform" material="" x="5.9608" y="-3.3442" rotation="45" scaleX="1.3767" scaleY="0.6883" />
<Platform type="Platform" material="" x="7.7006" y="-3.5" rotation="0" scaleX="4.9503" scaleY="1.9469" />
<Block type="SquareSmall" material="stone" x="6.9006" y="-2.647" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.9006" y="-2.202" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.4506" y="-2.647" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.4506" y="-2.202" rotation="0" />
<Block type="RectBig" material="stone" x="7.6756" y="-1.862" rotation="0" />
<Block type="RectFat" material="ice" x="6.9006" y="-1.312" rotation="90" />
<Block type="RectFat" material="ice" x="8.4506" y="-1.312" rotation="90" />
<Block type="RectBig" material="ice" x="7.6756" y="-0.762" rotation="0" />
<Block type="RectFat" material="wood" x="6.9006" y="-0.212" rotation="90" />
<Block type="RectFat" material="wood" x="8.4506" y="-0.212" rotation="90" />
<Block type="RectBig" material="wood" x="7.6756" y="0.338" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.8851" y="0.673" rotation="0" />
<Block type="CircleSmall" material="wood" x="8.4751" y="0.673" rotation="0" />
<Pig type="BasicBig" material="" x="3.3524" y="-1.9436" rotation="0" />
<Pig type="BasicMedium" material="" x="7.6756" y="-1.357" rotation="0" />
<Pig type="BasicSmall" material="" x="7.6771" y="0.671" rotation="0" />
</GameObjects>
</Level>
