<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="stone" x="0.9666" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="2.5166" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="1.7416" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="0.8616" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="2.6216" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="1.7416" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="0.8616" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="0.8616" y="-0.625" rotation="90" />
<Block type="RectTiny" material="wood" x="2.6216" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="2.6216" y="-0.625" rotation="90" />
<Block type="RectBig" material="wood" x="1.7416" y="-0.285" rotation="0" />
<Block type="SquareTiny" material="wood" x="0.9466" y="-0.055" rotation="0" />
<Block type="SquareTiny" material="wood" x="2.5366" y="-0.055" rotation="0" />
<Platform type="Platform" material="" x="1.7666" y="1.4367" rotation="0" scaleX="6.6279" scaleY="0.4688" />
<Block type="RectSmall" material="stone" x="0.1966" y="2.0267" rotation="90" />
<Block type="RectSmall" material="stone" x="1.5766" y="2.0267" rotation="90" />
<Block type="RectMedium" material="stone" x="0.8866" y="2.5767" rotation="0" />
<Block type="RectSmall" material="stone" x="1.9066" y="2.0267" rotation="90" />
<Block type="RectSmall" material="stone" x="3.2866" y="2.0267" rotation="90" />
<Block type="RectMedium" material="stone" x="2.5966" y="2.5767" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.3016" y="2.9167" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.3016" y="3.3617" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.4716" y="2.9167" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.4716" y="3.3617" rotation="0" />
<Block type="RectMedium" material="stone" x="0.8866" y="3.7017" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.0116" y="2.9167" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.0116" y="3.3617" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.1816" y="2.9167" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.1816" y="3.3617" rotation="0" />
<Block type="RectMedium" material="stone" x="2.5966" y="3.7017" rotation="0" />
<Block type="TriangleHole" material="stone" x="0.8866" y="4.2467" rotation="0" />
<Block type="TriangleHole" material="ice" x="2.5966" y="4.2467" rotation="0" />
<Platform type="Platform" material="" x="4.9402" y="-3.3393" rotation="45" scaleX="1.4208" scaleY="0.7104" />
<Platform type="Platform" material="" x="7.0735" y="-3.5" rotation="0" scaleX="6.1642" scaleY="2.0092" />
<Block type="RectMedium" material="ice" x="6.1685" y="-2.002" rotation="90" />
<Block type="RectMedium" material="ice" x="7.9285" y="-2.002" rotation="90" />
<Block type="RectBig" material="ice" x="7.0485" y="-1.037" rotation="0" />
<Block type="RectTiny" material="wood" x="6.2535" y="-0.697" rotation="90" />
<Block type="RectTiny" material="wood" x="7.8435" y="-0.697" rotation="90" />
<Pig type="BasicSmall" material="" x="1.7431" y="0.048" rotation="0" />
<Pig type="BasicMedium" material="" x="1.7416" y="-0.905" rotation="0" />
<Pig type="BasicSmall" material="" x="1.7431" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="0.8881" y="2.9097" rotation="0" />
</GameObjects>
</Level>
