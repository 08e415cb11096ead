<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.9965" y="-3.2531" rotation="45" scaleX="2.182" scaleY="1.091" />
<Platform type="Platform" material="" x="1.0555" y="-3.5" rotation="0" scaleX="5.6408" scaleY="3.0858" />
<Block type="RectFat" material="stone" x="-0.4846" y="-2.0726" rotation="90" />
<Block type="RectFat" material="stone" x="-0.4846" y="-1.2076" rotation="90" />
<Block type="SquareTiny" material="stone" x="-0.4846" y="-0.6626" rotation="0" />
<Block type="RectFat" material="wood" x="2.5455" y="-2.0726" rotation="90" />
<Block type="RectFat" material="wood" x="2.5455" y="-1.2076" rotation="90" />
<Block type="CircleSmall" material="wood" x="2.55" y="-0.5576" rotation="0" />
<Platform type="Platform" material="" x="4.7828" y="-3.217" rotation="45" scaleX="2.5012" scaleY="1.2506" />
<Platform type="Platform" material="" x="7.2062" y="-3.5" rotation="0" scaleX="6.6886" scaleY="3.5373" />
<Block type="RectFat" material="wood" x="6.4062" y="-1.9281" rotation="90" />
<Block type="RectFat" material="wood" x="7.9562" y="-1.9281" rotation="90" />
<Block type="RectBig" material="wood" x="7.1812" y="-1.3781" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.4062" y="-1.0381" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.4062" y="-0.5931" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.9562" y="-1.0381" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.9562" y="-0.5931" rotation="0" />
<Block type="RectBig" material="stone" x="7.1812" y="-0.2531" rotation="0" />
<Block type="RectFat" material="wood" x="6.4062" y="0.2969" rotation="90" />
<Block type="RectFat" material="wood" x="7.9562" y="0.2969" rotation="90" />
<Block type="RectBig" material="wood" x="7.1812" y="0.8469" rotation="0" />
<Block type="TriangleHole" material="wood" x="7.1812" y="1.3919" rotation="0" />
<Pig type="BasicSmall" material="" x="7.1827" y="0.0799" rotation="0" />
<Pig type="BasicBig" material="" x="1.0305" y="-2.0126" rotation="0" />
</GameObjects>
</Level>
