<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-2.4834" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="-2.4834" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="wood" x="-2.4789" y="-1.545" rotation="0" />
<Block type="RectFat" material="wood" x="1.0834" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="1.0834" y="-2.195" rotation="90" />
<Block type="SquareTiny" material="wood" x="1.0834" y="-1.65" rotation="0" />
<Platform type="Platform" material="" x="-0.675" y="-0.3823" rotation="0" scaleX="6.4793" scaleY="0.4688" />
<Block type="RectFat" material="stone" x="2.3938" y="-3.06" rotation="90" />
<Block type="RectFat" material="stone" x="3.5638" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="2.9788" y="-2.51" rotation="0" />
<Block type="RectTiny" material="ice" x="2.2888" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="2.2888" y="-1.725" rotation="90" />
<Block type="RectTiny" material="ice" x="3.6688" y="-2.17" rotation="90" />
<Block type="RectTiny" material="ice" x="3.6688" y="-1.725" rotation="90" />
<Block type="RectMedium" material="ice" x="2.9788" y="-1.385" rotation="0" />
<Block type="RectFat" material="wood" x="2.3938" y="-0.835" rotation="90" />
<Block type="RectFat" material="wood" x="3.5638" y="-0.835" rotation="90" />
<Block type="RectMedium" material="wood" x="2.9788" y="-0.285" rotation="0" />
<Block type="SquareTiny" material="wood" x="2.3738" y="-0.055" rotation="0" />
<Block type="SquareTiny" material="wood" x="3.5838" y="-0.055" rotation="0" />
<Pig type="BasicSmall" material="" x="2.9803" y="0.048" rotation="0" />
<Pig type="BasicSmall" material="" x="2.9803" y="-2.177" rotation="0" />
</GameObjects>
</Level>
