<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdBlack" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.0633" y="-3.2414" rotation="45" scaleX="2.2854" scaleY="1.1427" />
<Platform type="Platform" material="" x="2.2921" y="-3.5" rotation="0" scaleX="6.157" scaleY="3.232" />
<Block type="RectSmall" material="wood" x="1.3871" y="-2.0258" rotation="90" />
<Block type="RectSmall" material="wood" x="3.1471" y="-2.0258" rotation="90" />
<Block type="RectBig" material="wood" x="2.2671" y="-1.4758" rotation="0" />
<Block type="RectSmall" material="stone" x="1.3871" y="-0.9258" rotation="90" />
<Block type="RectSmall" material="stone" x="3.1471" y="-0.9258" rotation="90" />
<Block type="RectBig" material="stone" x="2.2671" y="-0.3758" rotation="0" />
<Block type="RectSmall" material="wood" x="1.3871" y="0.1742" rotation="90" />
<Block type="RectSmall" material="wood" x="3.1471" y="0.1742" rotation="90" />
<Block type="RectBig" material="wood" x="2.2671" y="0.7242" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.4766" y="1.0592" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.0666" y="1.0592" rotation="0" />
<Platform type="Platform" material="" x="2.2921" y="2.1982" rotation="0" scaleX="6.157" scaleY="0.4687" />
<Block type="SquareSmall" material="wood" x="0.5869" y="2.5782" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.5869" y="3.0232" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.5869" y="3.4682" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.5869" y="3.9132" rotation="90" />
<Block type="SquareTiny" material="wood" x="0.5869" y="4.2482" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.9473" y="2.5782" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.9473" y="3.0232" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.9473" y="3.4682" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.9473" y="3.9132" rotation="90" />
<Block type="SquareTiny" material="wood" x="3.9473" y="4.2482" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.2932" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.2932" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="stone" x="5.2932" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="stone" x="5.2932" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.7771" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="8.7771" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="stone" x="8.7771" y="-2.38" rotation="90" />
<Block type="CircleSmall" material="stone" x="8.7816" y="-1.94" rotation="0" />
<Pig type="BasicBig" material="" x="7.0352" y="-3" rotation="0" />
<Pig type="BasicSmall" material="" x="2.2686" y="-0.0428" rotation="0" />
<Pig type="BasicMedium" material="" x="2.2671" y="2.7432" rotation="0" />
<Pig type="BasicSmall" material="" x="2.2686" y="1.0572" rotation="0" />
</GameObjects>
</Level>
