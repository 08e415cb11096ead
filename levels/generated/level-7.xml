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
<Block type="SquareSmall" material="wood" x="-2.7162" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="-2.7162" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="-1.5462" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="-1.5462" y="-2.825" rotation="0" />
<Block type="RectMedium" material="stone" x="-2.1312" y="-2.485" rotation="0" />
<Block type="SquareTiny" material="wood" x="-2.7362" y="-2.255" rotation="0" />
<Block type="SquareTiny" material="wood" x="-1.5262" y="-2.255" rotation="0" />
<Platform type="Platform" material="" x="-2.1062" y="-0.8589" rotation="0" scaleX="3.1886" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="-2.8212" y="-0.2689" rotation="90" />
<Block type="RectSmall" material="wood" x="-1.4412" y="-0.2689" rotation="90" />
<Block type="RectMedium" material="wood" x="-2.1312" y="0.2811" rotation="0" />
<Block type="SquareSmall" material="stone" x="-2.7162" y="0.6211" rotation="0" />
<Block type="SquareSmall" material="stone" x="-2.7162" y="1.0661" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.5462" y="0.6211" rotation="0" />
<Block type="SquareSmall" material="stone" x="-1.5462" y="1.0661" rotation="0" />
<Block type="RectMedium" material="stone" x="-2.1312" y="1.4061" rotation="0" />
<Block type="CircleSmall" material="wood" x="-2.7317" y="1.7411" rotation="0" />
<Block type="CircleSmall" material="wood" x="-1.5217" y="1.7411" rotation="0" />
<Platform type="Platform" material="" x="0.2712" y="-3.327" rotation="45" scaleX="1.5294" scaleY="0.7647" />
<Platform type="Platform" material="" x="2.24" y="-3.5" rotation="0" scaleX="5.6117" scaleY="2.1629" />
<Block type="RectFat" material="ice" x="0.775" y="-2.3679" rotation="90" />
<Block type="RectFat" material="ice" x="1.945" y="-2.3679" rotation="90" />
<Block type="RectMedium" material="ice" x="1.36" y="-1.8179" rotation="0" />
<Block type="RectFat" material="wood" x="2.485" y="-2.3679" rotation="90" />
<Block type="RectFat" material="wood" x="3.655" y="-2.3679" rotation="90" />
<Block type="RectMedium" material="wood" x="3.07" y="-1.8179" rotation="0" />
<Block type="SquareTiny" material="ice" x="0.755" y="-1.5879" rotation="0" />
<Block type="SquareTiny" material="ice" x="1.965" y="-1.5879" rotation="0" />
<Block type="Triangle" material="wood" x="3.063" y="-1.2829" rotation="0" />
<Platform type="Platform" material="" x="2.24" y="0.1711" rotation="0" scaleX="5.6117" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="0.7092" y="0.5511" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.7092" y="0.9961" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.7092" y="1.4411" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.7092" y="1.8861" rotation="90" />
<Block type="SquareSmall" material="wood" x="0.7092" y="2.3311" rotation="90" />
<Block type="SquareTiny" material="wood" x="0.7092" y="2.6661" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.7207" y="0.5511" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.7207" y="0.9961" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.7207" y="1.4411" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.7207" y="1.8861" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.7207" y="2.3311" rotation="90" />
<Block type="SquareTiny" material="wood" x="3.7207" y="2.6661" rotation="0" />
<Pig type="BasicSmall" material="" x="-2.1297" y="-0.4859" rotation="0" />
<Pig type="BasicSmall" material="" x="-2.1297" y="1.7391" rotation="0" />
<TNT type="" material="" x="1.36" y="-2.4629" rotation="0" />
</GameObjects>
</Level>
