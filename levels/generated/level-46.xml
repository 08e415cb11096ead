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
<Block type="RectFat" material="wood" x="-0.1409" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="1.4091" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="0.6341" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.1409" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.1409" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.4091" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.4091" y="-1.725" rotation="0" />
<Block type="RectBig" material="stone" x="0.6341" y="-1.385" rotation="0" />
<Block type="SquareTiny" material="wood" x="-0.1609" y="-1.155" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.4291" y="-1.155" rotation="0" />
<Platform type="Platform" material="" x="3.9622" y="-3.2109" rotation="45" scaleX="2.5555" scaleY="1.2777" />
<Platform type="Platform" material="" x="6.2125" y="-3.5" rotation="0" scaleX="6.1287" scaleY="3.614" />
<Block type="RectSmall" material="ice" x="4.6425" y="-1.9035" rotation="90" />
<Block type="RectSmall" material="ice" x="6.0225" y="-1.9035" rotation="90" />
<Block type="RectMedium" material="wood" x="5.3325" y="-1.3535" rotation="0" />
<Block type="RectSmall" material="wood" x="6.3525" y="-1.9035" rotation="90" />
<Block type="RectSmall" material="wood" x="7.7325" y="-1.9035" rotation="90" />
<Block type="RectMedium" material="wood" x="7.0425" y="-1.3535" rotation="0" />
<Block type="RectSmall" material="ice" x="5.4975" y="-0.8035" rotation="90" />
<Block type="RectSmall" material="ice" x="6.8775" y="-0.8035" rotation="90" />
<Block type="RectMedium" material="ice" x="6.1875" y="-0.2535" rotation="0" />
<Block type="Circle" material="stone" x="6.1875" y="0.2465" rotation="0" />
<Platform type="Platform" material="" x="6.2125" y="2.0253" rotation="0" scaleX="6.1287" scaleY="0.4687" />
<Pig type="BasicMedium" material="" x="5.3325" y="-1.9485" rotation="0" />
<Pig type="BasicSmall" material="" x="0.6356" y="-2.177" rotation="0" />
<TNT type="" material="" x="6.1875" y="-0.8985" rotation="0" />
</GameObjects>
</Level>
