<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="stone" x="-1.8881" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="-0.7181" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.3031" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="-1.9931" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="-0.6131" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.3031" y="-1.41" rotation="0" />
<Block type="SquareTiny" material="stone" x="-1.9081" y="-1.18" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.6981" y="-1.18" rotation="0" />
<Platform type="Platform" material="" x="-1.2781" y="0.4131" rotation="0" scaleX="5.4871" scaleY="0.4688" />
<Block type="RectSmall" material="stone" x="-2.1831" y="1.0031" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.4231" y="1.0031" rotation="90" />
<Block type="RectBig" material="stone" x="-1.3031" y="1.5531" rotation="0" />
<Block type="RectTiny" material="wood" x="-2.1831" y="1.8931" rotation="90" />
<Block type="RectTiny" material="wood" x="-2.1831" y="2.3381" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.4231" y="1.8931" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.4231" y="2.3381" rotation="90" />
<Block type="RectBig" material="wood" x="-1.3031" y="2.6781" rotation="0" />
<Block type="TriangleHole" material="wood" x="-1.3031" y="3.2231" rotation="0" />
<Block type="RectFat" material="stone" x="2.2446" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="3.1346" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="4.0246" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="2.6896" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="3.5796" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="3.1346" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.9906" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.9906" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.1606" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.1606" y="-2.825" rotation="0" />
<Block type="RectMedium" material="wood" x="7.5756" y="-2.485" rotation="0" />
<Block type="RectTiny" material="stone" x="6.8856" y="-2.145" rotation="90" />
<Block type="RectTiny" material="stone" x="6.8856" y="-1.7" rotation="90" />
<Block type="RectTiny" material="stone" x="8.2656" y="-2.145" rotation="90" />
<Block type="RectTiny" material="stone" x="8.2656" y="-1.7" rotation="90" />
<Block type="RectMedium" material="stone" x="7.5756" y="-1.36" rotation="0" />
<Block type="TriangleHole" material="wood" x="7.5756" y="-0.815" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.3016" y="1.8861" rotation="0" />
<Pig type="BasicMedium" material="" x="7.5756" y="-1.98" rotation="0" />
</GameObjects>
</Level>
