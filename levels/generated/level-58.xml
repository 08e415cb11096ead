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
<Platform type="Platform" material="" x="-3.0464" y="-3.3529" rotation="45" scaleX="1.2998" scaleY="0.6499" />
<Platform type="Platform" material="" x="-0.9114" y="-3.5" rotation="0" scaleX="6.2124" scaleY="1.8382" />
<Block type="RectFat" material="ice" x="-2.6344" y="-2.4718" rotation="90" />
<Block type="RectFat" material="ice" x="-2.6344" y="-1.6068" rotation="90" />
<Block type="CircleSmall" material="ice" x="-2.6299" y="-0.9568" rotation="0" />
<Block type="RectFat" material="stone" x="0.7616" y="-2.4718" rotation="90" />
<Block type="RectFat" material="stone" x="0.7616" y="-1.6068" rotation="90" />
<Block type="SquareTiny" material="stone" x="0.7616" y="-1.0618" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.1693" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.1693" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.7193" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.7193" y="-2.825" rotation="0" />
<Block type="RectBig" material="ice" x="2.9443" y="-2.485" rotation="0" />
<Block type="RectFat" material="stone" x="2.1693" y="-1.935" rotation="90" />
<Block type="RectFat" material="stone" x="3.7193" y="-1.935" rotation="90" />
<Block type="RectBig" material="stone" x="2.9443" y="-1.385" rotation="0" />
<Block type="RectFat" material="wood" x="2.1693" y="-0.835" rotation="90" />
<Block type="RectFat" material="wood" x="3.7193" y="-0.835" rotation="90" />
<Block type="RectBig" material="wood" x="2.9443" y="-0.285" rotation="0" />
<Block type="SquareTiny" material="stone" x="2.1493" y="-0.055" rotation="0" />
<Block type="SquareTiny" material="stone" x="3.7393" y="-0.055" rotation="0" />
<Pig type="BasicSmall" material="" x="2.9458" y="-1.052" rotation="0" />
<Pig type="BasicSmall" material="" x="2.9458" y="-3.277" rotation="0" />
</GameObjects>
</Level>
