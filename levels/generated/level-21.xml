<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-0.3537" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="-0.3537" y="-2.195" rotation="90" />
<Block type="RectFat" material="wood" x="-0.3537" y="-1.33" rotation="90" />
<Block type="SquareTiny" material="wood" x="-0.3537" y="-0.785" rotation="0" />
<Block type="RectFat" material="wood" x="2.7706" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="2.7706" y="-2.195" rotation="90" />
<Block type="RectFat" material="wood" x="2.7706" y="-1.33" rotation="90" />
<Block type="SquareTiny" material="wood" x="2.7706" y="-0.785" rotation="0" />
<Platform type="Platform" material="" x="1.2334" y="0.2065" rotation="0" scaleX="5.7879" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="4.1737" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="5.5537" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8637" y="-2.51" rotation="0" />
<Block type="CircleSmall" material="stone" x="4.2632" y="-2.175" rotation="0" />
<Block type="CircleSmall" material="stone" x="5.4732" y="-2.175" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8652" y="-2.177" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8652" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="1.2099" y="-3.277" rotation="0" />
</GameObjects>
</Level>
