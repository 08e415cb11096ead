<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-0.8167" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.5633" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.1267" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="0.8933" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="2.2733" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="1.5833" y="-2.51" rotation="0" />
<Block type="SquareTiny" material="ice" x="-0.7317" y="-2.28" rotation="0" />
<Block type="SquareTiny" material="ice" x="0.4783" y="-2.28" rotation="0" />
<Block type="Circle" material="wood" x="1.5833" y="-2.01" rotation="0" />
<Platform type="Platform" material="" x="0.7533" y="-0.3592" rotation="0" scaleX="6.6363" scaleY="0.4688" />
<Block type="SquareSmall" material="ice" x="-1.1053" y="0.0208" rotation="90" />
<Block type="SquareSmall" material="ice" x="-1.1053" y="0.4658" rotation="90" />
<Block type="CircleSmall" material="ice" x="-1.1008" y="0.9058" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.5619" y="0.0208" rotation="90" />
<Block type="SquareSmall" material="wood" x="2.5619" y="0.4658" rotation="90" />
<Block type="SquareTiny" material="wood" x="2.5619" y="0.8008" rotation="0" />
<Platform type="Platform" material="" x="4.0139" y="-3.2218" rotation="45" scaleX="2.4593" scaleY="1.2296" />
<Platform type="Platform" material="" x="5.8962" y="-3.5" rotation="0" scaleX="5.0128" scaleY="3.4779" />
<Block type="RectFat" material="wood" x="5.0962" y="-1.9471" rotation="90" />
<Block type="RectFat" material="wood" x="6.6462" y="-1.9471" rotation="90" />
<Block type="RectBig" material="wood" x="5.8712" y="-1.3971" rotation="0" />
<Block type="RectTiny" material="ice" x="4.9912" y="-1.0571" rotation="90" />
<Block type="RectTiny" material="ice" x="4.9912" y="-0.6121" rotation="90" />
<Block type="RectTiny" material="ice" x="6.7512" y="-1.0571" rotation="90" />
<Block type="RectTiny" material="ice" x="6.7512" y="-0.6121" rotation="90" />
<Block type="RectBig" material="stone" x="5.8712" y="-0.2721" rotation="0" />
<Block type="CircleSmall" material="wood" x="5.0807" y="0.0629" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.6707" y="0.0629" rotation="0" />
<Pig type="BasicBig" material="" x="0.7283" y="0.2908" rotation="0" />
<Pig type="BasicSmall" material="" x="1.5848" y="-3.277" rotation="0" />
<Pig type="BasicMedium" material="" x="5.8712" y="-0.8921" rotation="0" />
<TNT type="" material="" x="-0.1267" y="-3.155" rotation="0" />
</GameObjects>
</Level>
