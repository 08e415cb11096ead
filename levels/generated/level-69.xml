<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.8388" y="-3.301" rotation="45" scaleX="1.7588" scaleY="0.8794" />
<Platform type="Platform" material="" x="-1.2962" y="-3.5" rotation="0" scaleX="4.1986" scaleY="2.4873" />
<Block type="RectSmall" material="stone" x="-2.2012" y="-2.264" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.4412" y="-2.264" rotation="90" />
<Block type="RectBig" material="stone" x="-1.3212" y="-1.714" rotation="0" />
<Block type="RectSmall" material="ice" x="-2.2012" y="-1.164" rotation="90" />
<Block type="RectSmall" material="ice" x="-0.4412" y="-1.164" rotation="90" />
<Block type="RectBig" material="ice" x="-1.3212" y="-0.614" rotation="0" />
<Block type="SquareTiny" material="stone" x="-2.1162" y="-0.384" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.5262" y="-0.384" rotation="0" />
<Platform type="Platform" material="" x="-1.2962" y="0.9092" rotation="0" scaleX="4.1986" scaleY="0.4688" />
<Block type="RectSmall" material="stone" x="-2.2012" y="1.4992" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.4412" y="1.4992" rotation="90" />
<Block type="RectBig" material="stone" x="-1.3212" y="2.0492" rotation="0" />
<Block type="RectTiny" material="stone" x="-2.2012" y="2.3892" rotation="90" />
<Block type="RectTiny" material="stone" x="-2.2012" y="2.8342" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.4412" y="2.3892" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.4412" y="2.8342" rotation="90" />
<Block type="RectBig" material="stone" x="-1.3212" y="3.1742" rotation="0" />
<Block type="SquareHole" material="wood" x="-1.3212" y="3.7192" rotation="0" />
<Block type="RectFat" material="wood" x="1.7734" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="2.6634" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="3.5534" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="4.4434" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="2.2184" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="3.1084" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="3.9984" y="-2.825" rotation="0" />
<Block type="RectFat" material="wood" x="2.6634" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="3.5534" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="3.1084" y="-1.935" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.3197" y="-0.281" rotation="0" />
<Pig type="BasicMedium" material="" x="-1.3212" y="-1.209" rotation="0" />
<Pig type="BasicMedium" material="" x="-1.3212" y="2.5542" rotation="0" />
<TNT type="" material="" x="-1.3212" y="1.4042" rotation="0" />
<TNT type="" material="" x="-1.3212" y="-2.359" rotation="0" />
</GameObjects>
</Level>
