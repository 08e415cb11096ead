<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.1666" y="-3.1977" rotation="45" scaleX="2.6722" scaleY="1.3361" />
<Platform type="Platform" material="" x="0.7643" y="-3.5" rotation="0" scaleX="5.0893" scaleY="3.779" />
<Block type="RectFat" material="ice" x="-0.5992" y="-1.8507" rotation="90" />
<Block type="RectFat" material="ice" x="-0.5992" y="-0.9857" rotation="90" />
<Block type="CircleSmall" material="ice" x="-0.5947" y="-0.3357" rotation="0" />
<Block type="RectFat" material="stone" x="2.0779" y="-1.8507" rotation="90" />
<Block type="RectFat" material="stone" x="2.0779" y="-0.9857" rotation="90" />
<Block type="SquareTiny" material="stone" x="2.0779" y="-0.4407" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.2078" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2078" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2078" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2078" y="-1.935" rotation="90" />
<Block type="CircleSmall" material="wood" x="3.2123" y="-1.495" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.9946" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.9946" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.9946" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="4.9946" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="4.9946" y="-1.6" rotation="0" />
<Pig type="BasicMedium" material="" x="4.1012" y="-3.105" rotation="0" />
<Pig type="BasicMedium" material="" x="0.7393" y="-1.8957" rotation="0" />
</GameObjects>
</Level>
