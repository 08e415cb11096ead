<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="-0.9997" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.9997" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.9997" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.9997" y="-1.935" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.9997" y="-1.49" rotation="90" />
<Block type="CircleSmall" material="wood" x="-0.9952" y="-1.05" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.2767" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="2.2767" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="2.2767" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="2.2767" y="-1.935" rotation="90" />
<Block type="SquareSmall" material="wood" x="2.2767" y="-1.49" rotation="90" />
<Block type="CircleSmall" material="wood" x="2.2812" y="-1.05" rotation="0" />
<Block type="RectFat" material="wood" x="3.7622" y="-3.06" rotation="90" />
<Block type="CircleSmall" material="wood" x="3.7667" y="-2.41" rotation="0" />
<Block type="RectFat" material="ice" x="5.8668" y="-3.06" rotation="90" />
<Block type="CircleSmall" material="ice" x="5.8713" y="-2.41" rotation="0" />
<Pig type="BasicMedium" material="" x="4.8145" y="-3.105" rotation="0" />
<Pig type="BasicMedium" material="" x="0.6385" y="-3.105" rotation="0" />
</GameObjects>
</Level>
