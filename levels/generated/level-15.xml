<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.1385" y="-3.2145" rotation="45" scaleX="2.5237" scaleY="1.2619" />
<Platform type="Platform" material="" x="0.2758" y="-3.5" rotation="0" scaleX="6.6523" scaleY="3.5691" />
<Block type="RectFat" material="stone" x="-1.5879" y="-1.9179" rotation="90" />
<Block type="SquareTiny" material="stone" x="-1.5879" y="-1.3729" rotation="0" />
<Block type="RectFat" material="wood" x="2.0895" y="-1.9179" rotation="90" />
<Block type="SquareTiny" material="wood" x="2.0895" y="-1.3729" rotation="0" />
<Platform type="Platform" material="" x="0.2758" y="0.0909" rotation="0" scaleX="6.6523" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="3.2482" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2482" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2482" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2482" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="3.2482" y="-1.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.162" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="5.162" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="5.162" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="5.162" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="5.162" y="-1.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.2194" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.2194" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7694" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7694" y="-2.825" rotation="0" />
<Block type="RectBig" material="wood" x="7.9944" y="-2.485" rotation="0" />
<Block type="RectFat" material="wood" x="7.2194" y="-1.935" rotation="90" />
<Block type="RectFat" material="wood" x="8.7694" y="-1.935" rotation="90" />
<Block type="RectBig" material="ice" x="7.9944" y="-1.385" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.2194" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.2194" y="-0.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7694" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7694" y="-0.6" rotation="0" />
<Block type="RectBig" material="wood" x="7.9944" y="-0.26" rotation="0" />
<Block type="SquareTiny" material="stone" x="7.1994" y="-0.03" rotation="0" />
<Block type="SquareTiny" material="stone" x="8.7894" y="-0.03" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9959" y="0.073" rotation="0" />
<Pig type="BasicBig" material="" x="4.2051" y="-3" rotation="0" />
<Pig type="BasicMedium" material="" x="7.9944" y="-3.105" rotation="0" />
<Pig type="BasicSmall" material="" x="7.9959" y="-1.052" rotation="0" />
<TNT type="" material="" x="0.2508" y="-2.0129" rotation="0" />
</GameObjects>
</Level>
