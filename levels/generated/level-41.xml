<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.0644" y="-3.3096" rotation="45" scaleX="1.6829" scaleY="0.8415" />
<Platform type="Platform" material="" x="2.2154" y="-3.5" rotation="0" scaleX="6.1271" scaleY="2.38" />
<Block type="RectTiny" material="wood" x="1.3104" y="-2.5084" rotation="90" />
<Block type="RectTiny" material="wood" x="1.3104" y="-2.0634" rotation="90" />
<Block type="RectTiny" material="wood" x="3.0704" y="-2.5084" rotation="90" />
<Block type="RectTiny" material="wood" x="3.0704" y="-2.0634" rotation="90" />
<Block type="RectBig" material="wood" x="2.1904" y="-1.7234" rotation="0" />
<Block type="RectTiny" material="wood" x="1.3104" y="-1.3834" rotation="90" />
<Block type="RectTiny" material="wood" x="1.3104" y="-0.9384" rotation="90" />
<Block type="RectTiny" material="wood" x="3.0704" y="-1.3834" rotation="90" />
<Block type="RectTiny" material="wood" x="3.0704" y="-0.9384" rotation="90" />
<Block type="RectBig" material="wood" x="2.1904" y="-0.5984" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.3999" y="-0.2634" rotation="0" />
<Block type="CircleSmall" material="wood" x="2.9899" y="-0.2634" rotation="0" />
<Platform type="Platform" material="" x="5.3103" y="-3.2176" rotation="45" scaleX="2.4957" scaleY="1.2479" />
<Platform type="Platform" material="" x="6.666" y="-3.5" rotation="0" scaleX="3.3542" scaleY="3.5295" />
<Block type="SquareSmall" material="stone" x="5.8577" y="-2.1406" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.8577" y="-1.6956" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.8577" y="-1.2506" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.8577" y="-0.8056" rotation="90" />
<Block type="SquareTiny" material="stone" x="5.8577" y="-0.4706" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.4244" y="-2.1406" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.4244" y="-1.6956" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.4244" y="-1.2506" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.4244" y="-0.8056" rotation="90" />
<Block type="SquareTiny" material="wood" x="7.4244" y="-0.4706" rotation="0" />
<Pig type="BasicSmall" material="" x="6.6425" y="-2.1476" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1919" y="-1.3904" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1919" y="-2.5154" rotation="0" />
</GameObjects>
</Level>
