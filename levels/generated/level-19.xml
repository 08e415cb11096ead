<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="0.0175" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.0175" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5675" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5675" y="-2.825" rotation="0" />
<Block type="RectBig" material="wood" x="0.7925" y="-2.485" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.0875" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="1.6725" y="-1.935" rotation="90" />
<Block type="RectBig" material="ice" x="0.7925" y="-1.385" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.0025" y="-1.045" rotation="90" />
<Block type="RectTiny" material="wood" x="1.5875" y="-1.045" rotation="90" />
<Platform type="Platform" material="" x="3.6296" y="-3.2704" rotation="45" scaleX="2.0293" scaleY="1.0146" />
<Platform type="Platform" material="" x="5.5063" y="-3.5" rotation="0" scaleX="5.1473" scaleY="2.8699" />
<Block type="SquareSmall" material="wood" x="4.5413" y="-2.3516" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0113" y="-2.3516" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.4813" y="-2.3516" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.9513" y="-2.3516" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.4213" y="-2.3516" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7763" y="-1.9066" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.2463" y="-1.9066" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.7163" y="-1.9066" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.1863" y="-1.9066" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.0113" y="-1.4616" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.4813" y="-1.4616" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.9513" y="-1.4616" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.2463" y="-1.0166" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.7163" y="-1.0166" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.4813" y="-0.5716" rotation="0" />
<Platform type="Platform" material="" x="5.5063" y="1.1329" rotation="0" scaleX="5.1473" scaleY="0.4688" />
<Block type="RectMedium" material="stone" x="4.7913" y="2.1379" rotation="90" />
<Block type="RectMedium" material="stone" x="6.1713" y="2.1379" rotation="90" />
<Block type="RectMedium" material="stone" x="5.4813" y="3.1029" rotation="0" />
<Block type="CircleSmall" material="stone" x="4.8808" y="3.4379" rotation="0" />
<Block type="CircleSmall" material="stone" x="6.0908" y="3.4379" rotation="0" />
<Pig type="BasicSmall" material="" x="0.794" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="0.794" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="5.4828" y="1.5059" rotation="0" />
</GameObjects>
</Level>
