<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="stone" x="-2.4028" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.6428" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="-1.5228" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="wood" x="-2.2978" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="-2.2978" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.7478" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.7478" y="-1.725" rotation="0" />
<Block type="RectBig" material="wood" x="-1.5228" y="-1.385" rotation="0" />
<Block type="SquareTiny" material="stone" x="-2.3178" y="-1.155" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.7278" y="-1.155" rotation="0" />
<Block type="RectFat" material="ice" x="1.5343" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="3.0843" y="-3.06" rotation="90" />
<Block type="RectBig" material="ice" x="2.3093" y="-2.51" rotation="0" />
<Block type="RectSmall" material="ice" x="1.4293" y="-1.96" rotation="90" />
<Block type="RectSmall" material="ice" x="3.1893" y="-1.96" rotation="90" />
<Block type="RectBig" material="ice" x="2.3093" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="1.4293" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="1.4293" y="-0.625" rotation="90" />
<Block type="RectTiny" material="wood" x="3.1893" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="3.1893" y="-0.625" rotation="90" />
<Block type="RectBig" material="wood" x="2.3093" y="-0.285" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.5188" y="0.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.1088" y="0.05" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.3756" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.3756" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.3756" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.3756" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="4.3756" y="-1.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.6755" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.6755" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.6755" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="7.6755" y="-1.935" rotation="90" />
<Block type="CircleSmall" material="wood" x="7.68" y="-1.495" rotation="0" />
<Pig type="BasicSmall" material="" x="2.3108" y="-3.277" rotation="0" />
<Pig type="BasicMedium" material="" x="6.0256" y="-3.105" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.5213" y="-2.177" rotation="0" />
</GameObjects>
</Level>
