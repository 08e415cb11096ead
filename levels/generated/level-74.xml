<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdRed" />
<Bird type="BirdRed" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="stone" x="-1.9717" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="-0.5917" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="-1.2817" y="-2.51" rotation="0" />
<Block type="SquareSmall" material="ice" x="-1.8667" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="-1.8667" y="-1.725" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.6967" y="-2.17" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.6967" y="-1.725" rotation="0" />
<Block type="RectMedium" material="ice" x="-1.2817" y="-1.385" rotation="0" />
<Block type="CircleSmall" material="wood" x="-1.8822" y="-1.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="-0.6722" y="-1.05" rotation="0" />
<Platform type="Platform" material="" x="1.4078" y="-3.1991" rotation="45" scaleX="2.6593" scaleY="1.3296" />
<Platform type="Platform" material="" x="3.7686" y="-3.5" rotation="0" scaleX="6.4373" scaleY="3.7608" />
<Block type="RectFat" material="stone" x="1.9737" y="-1.8566" rotation="90" />
<Block type="RectFat" material="stone" x="1.9737" y="-0.9916" rotation="90" />
<Block type="SquareTiny" material="stone" x="1.9737" y="-0.4466" rotation="0" />
<Block type="RectFat" material="wood" x="5.5136" y="-1.8566" rotation="90" />
<Block type="RectFat" material="wood" x="5.5136" y="-0.9916" rotation="90" />
<Block type="SquareTiny" material="wood" x="5.5136" y="-0.4466" rotation="0" />
<Platform type="Platform" material="" x="3.7686" y="0.7148" rotation="0" scaleX="6.4373" scaleY="0.4687" />
<Block type="SquareHole" material="ice" x="7.0588" y="-3.065" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7451" y="-2.0736" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.2802" y="-1.052" rotation="0" />
<Pig type="BasicMedium" material="" x="-1.2817" y="-3.105" rotation="0" />
</GameObjects>
</Level>
