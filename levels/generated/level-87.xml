<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-1.7492" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="0.0108" y="-3.06" rotation="90" />
<Block type="RectBig" material="wood" x="-0.8692" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="-1.7492" y="-1.96" rotation="90" />
<Block type="RectSmall" material="stone" x="0.0108" y="-1.96" rotation="90" />
<Block type="RectBig" material="stone" x="-0.8692" y="-1.41" rotation="0" />
<Block type="TriangleHole" material="wood" x="-0.8692" y="-0.865" rotation="0" />
<Platform type="Platform" material="" x="-0.8442" y="0.8334" rotation="0" scaleX="5.7721" scaleY="0.4687" />
<Block type="SquareSmall" material="wood" x="-2.4263" y="1.2134" rotation="90" />
<Block type="SquareSmall" material="wood" x="-2.4263" y="1.6584" rotation="90" />
<Block type="SquareSmall" material="wood" x="-2.4263" y="2.1034" rotation="90" />
<Block type="SquareSmall" material="wood" x="-2.4263" y="2.5484" rotation="90" />
<Block type="SquareTiny" material="wood" x="-2.4263" y="2.8834" rotation="0" />
<Block type="SquareSmall" material="stone" x="0.6878" y="1.2134" rotation="90" />
<Block type="SquareSmall" material="stone" x="0.6878" y="1.6584" rotation="90" />
<Block type="SquareSmall" material="stone" x="0.6878" y="2.1034" rotation="90" />
<Block type="SquareSmall" material="stone" x="0.6878" y="2.5484" rotation="90" />
<Block type="SquareTiny" material="stone" x="0.6878" y="2.8834" rotation="0" />
<Platform type="Platform" material="" x="2.518" y="-3.3401" rotation="45" scaleX="1.4131" scaleY="0.7065" />
<Platform type="Platform" material="" x="4.8331" y="-3.5" rotation="0" scaleX="6.7351" scaleY="1.9984" />
<Block type="SquareSmall" material="stone" x="3.8681" y="-2.6305" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.3381" y="-2.6305" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.8081" y="-2.6305" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.2781" y="-2.6305" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.7481" y="-2.6305" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.1031" y="-2.1855" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.5731" y="-2.1855" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.0431" y="-2.1855" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.5131" y="-2.1855" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.3381" y="-1.7405" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.8081" y="-1.7405" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.2781" y="-1.7405" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.5731" y="-1.2955" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0431" y="-1.2955" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.8081" y="-0.8505" rotation="0" />
<Platform type="Platform" material="" x="4.8331" y="1.029" rotation="0" scaleX="6.7351" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="3.9281" y="1.619" rotation="90" />
<Block type="RectSmall" material="wood" x="5.6881" y="1.619" rotation="90" />
<Block type="RectBig" material="wood" x="4.8081" y="2.169" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.0331" y="2.509" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.0331" y="2.954" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.5831" y="2.509" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.5831" y="2.954" rotation="0" />
<Block type="RectBig" material="stone" x="4.8081" y="3.294" rotation="0" />
<Block type="SquareTiny" material="stone" x="4.0131" y="3.524" rotation="0" />
<Block type="SquareTiny" material="stone" x="5.6031" y="3.524" rotation="0" />
<Pig type="BasicMedium" material="" x="4.8081" y="3.799" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.8677" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8096" y="-0.4125" rotation="0" />
<Pig type="BasicSmall" material="" x="4.8096" y="1.402" rotation="0" />
</GameObjects>
</Level>
