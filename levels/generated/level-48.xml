<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.453" y="-3.2639" rotation="45" scaleX="2.0869" scaleY="1.0434" />
<Platform type="Platform" material="" x="-0.1556" y="-3.5" rotation="0" scaleX="3.3163" scaleY="2.9513" />
<Block type="SquareSmall" material="wood" x="-0.8856" y="-2.3256" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.4156" y="-2.3256" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.0544" y="-2.3256" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.5244" y="-2.3256" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.6506" y="-1.8806" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.1806" y="-1.8806" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.2894" y="-1.8806" rotation="0" />
<Block type="SquareSmall" material="stone" x="-0.4156" y="-1.4356" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.0544" y="-1.4356" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.1806" y="-0.9906" rotation="0" />
<Block type="RectFat" material="ice" x="2.3732" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="3.2632" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="2.8182" y="-2.825" rotation="0" />
<Pig type="BasicSmall" material="" x="2.8197" y="-2.387" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.1791" y="-0.5526" rotation="0" />
</GameObjects>
</Level>
