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
<Block type="RectFat" material="wood" x="-3.0949" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="wood" x="-3.0949" y="-2.515" rotation="0" />
<Block type="RectFat" material="wood" x="-0.3846" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="wood" x="-0.3846" y="-2.515" rotation="0" />
<Platform type="Platform" material="" x="1.1132" y="-3.2168" rotation="45" scaleX="2.5035" scaleY="1.2518" />
<Platform type="Platform" material="" x="2.4418" y="-3.5" rotation="0" scaleX="3.2667" scaleY="3.5405" />
<Block type="SquareSmall" material="wood" x="1.7118" y="-2.137" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.1818" y="-2.137" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.6518" y="-2.137" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.1218" y="-2.137" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.9468" y="-1.692" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4168" y="-1.692" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.8868" y="-1.692" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.1818" y="-1.247" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.6518" y="-1.247" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4168" y="-0.802" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.7382" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="2.4183" y="-0.364" rotation="0" />
</GameObjects>
</Level>
