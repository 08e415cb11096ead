<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.0558" y="-3.2095" rotation="45" scaleX="2.568" scaleY="1.284" />
<Platform type="Platform" material="" x="0.3244" y="-3.5" rotation="0" scaleX="6.5303" scaleY="3.6317" />
<Block type="RectTiny" material="ice" x="-0.5806" y="-2.1078" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.5806" y="-1.6628" rotation="90" />
<Block type="RectTiny" material="ice" x="1.1794" y="-2.1078" rotation="90" />
<Block type="RectTiny" material="ice" x="1.1794" y="-1.6628" rotation="90" />
<Block type="RectBig" material="ice" x="0.2994" y="-1.3228" rotation="0" />
<Block type="RectSmall" material="ice" x="-0.5806" y="-0.7728" rotation="90" />
<Block type="RectSmall" material="ice" x="1.1794" y="-0.7728" rotation="90" />
<Block type="RectBig" material="ice" x="0.2994" y="-0.2228" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.5806" y="0.3272" rotation="90" />
<Block type="RectSmall" material="wood" x="1.1794" y="0.3272" rotation="90" />
<Block type="RectBig" material="stone" x="0.2994" y="0.8772" rotation="0" />
<Block type="CircleSmall" material="wood" x="-0.4911" y="1.2122" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.0989" y="1.2122" rotation="0" />
<Platform type="Platform" material="" x="0.3244" y="2.9245" rotation="0" scaleX="6.5303" scaleY="0.4687" />
<Block type="RectFat" material="stone" x="3.5959" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="3.5959" y="-2.195" rotation="90" />
<Block type="SquareTiny" material="stone" x="3.5959" y="-1.65" rotation="0" />
<Block type="RectFat" material="wood" x="6.1127" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="6.1127" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="wood" x="6.1172" y="-1.545" rotation="0" />
<Platform type="Platform" material="" x="4.8793" y="-0.1948" rotation="0" scaleX="4.8386" scaleY="0.4688" />
<Block type="SquareHole" material="wood" x="3.9743" y="0.3902" rotation="0" />
<Block type="SquareHole" material="wood" x="4.8543" y="0.3902" rotation="0" />
<Block type="SquareHole" material="wood" x="5.7343" y="0.3902" rotation="0" />
<Block type="SquareHole" material="stone" x="4.4143" y="1.2452" rotation="0" />
<Block type="SquareHole" material="stone" x="5.2943" y="1.2452" rotation="0" />
<Block type="SquareHole" material="wood" x="4.8543" y="2.1002" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8558" y="2.7432" rotation="0" />
<Pig type="BasicSmall" material="" x="0.3009" y="-2.1148" rotation="0" />
<Pig type="BasicSmall" material="" x="0.3009" y="-0.9898" rotation="0" />
</GameObjects>
</Level>
