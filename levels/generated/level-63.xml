<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.1087" y="-3.3726" rotation="45" scaleX="1.126" scaleY="0.563" />
<Platform type="Platform" material="" x="0.786" y="-3.5" rotation="0" scaleX="5.5227" scaleY="1.5924" />
<Block type="RectFat" material="ice" x="-0.014" y="-2.5504" rotation="90" />
<Block type="RectFat" material="ice" x="1.536" y="-2.5504" rotation="90" />
<Block type="RectBig" material="ice" x="0.761" y="-2.0004" rotation="0" />
<Block type="RectFat" material="ice" x="-0.014" y="-1.4504" rotation="90" />
<Block type="RectFat" material="ice" x="1.536" y="-1.4504" rotation="90" />
<Block type="RectBig" material="ice" x="0.761" y="-0.9004" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.119" y="-0.3504" rotation="90" />
<Block type="RectSmall" material="wood" x="1.641" y="-0.3504" rotation="90" />
<Block type="RectBig" material="wood" x="0.761" y="0.1996" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.034" y="0.4296" rotation="0" />
<Block type="SquareTiny" material="stone" x="1.556" y="0.4296" rotation="0" />
<Block type="RectFat" material="ice" x="3.9491" y="-3.27" rotation="0" />
<Block type="RectFat" material="ice" x="4.8391" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="4.3941" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.4405" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="6.4405" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="6.4405" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="6.4405" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="6.4405" y="-1.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.6951" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="8.6951" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="8.6951" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="8.6951" y="-1.935" rotation="90" />
<Block type="CircleSmall" material="wood" x="8.6996" y="-1.495" rotation="0" />
<Pig type="BasicMedium" material="" x="0.761" y="-2.5954" rotation="0" />
<Pig type="BasicBig" material="" x="7.5678" y="-3" rotation="0" />
</GameObjects>
</Level>
