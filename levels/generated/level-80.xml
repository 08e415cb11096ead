<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="-0.2351" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="-0.2351" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.3149" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.3149" y="-2.825" rotation="0" />
<Block type="RectBig" material="wood" x="0.5399" y="-2.485" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.2351" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.2351" y="-1.7" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.3149" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.3149" y="-1.7" rotation="0" />
<Block type="RectBig" material="ice" x="0.5399" y="-1.36" rotation="0" />
<Block type="SquareTiny" material="wood" x="-0.2551" y="-1.13" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.3349" y="-1.13" rotation="0" />
<Platform type="Platform" material="" x="0.5649" y="0.3874" rotation="0" scaleX="5.1631" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="-0.3501" y="0.7674" rotation="0" />
<Block type="RectFat" material="wood" x="0.5399" y="0.7674" rotation="0" />
<Block type="RectFat" material="wood" x="1.4299" y="0.7674" rotation="0" />
<Block type="RectFat" material="stone" x="0.0949" y="1.2124" rotation="0" />
<Block type="RectFat" material="stone" x="0.9849" y="1.2124" rotation="0" />
<Block type="RectFat" material="ice" x="0.5399" y="1.6574" rotation="0" />
<Platform type="Platform" material="" x="3.5324" y="-3.374" rotation="45" scaleX="1.114" scaleY="0.557" />
<Platform type="Platform" material="" x="4.679" y="-3.5" rotation="0" scaleX="3.1895" scaleY="1.5754" />
<Block type="RectSmall" material="stone" x="3.964" y="-2.5559" rotation="90" />
<Block type="RectSmall" material="stone" x="5.344" y="-2.5559" rotation="90" />
<Block type="RectMedium" material="stone" x="4.654" y="-2.0059" rotation="0" />
<Block type="TriangleHole" material="wood" x="4.654" y="-1.4609" rotation="0" />
<Platform type="Platform" material="" x="4.679" y="-0.1422" rotation="0" scaleX="3.1895" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="3.9234" y="0.4478" rotation="90" />
<Block type="RectFat" material="wood" x="3.9234" y="1.3128" rotation="90" />
<Block type="SquareTiny" material="wood" x="3.9234" y="1.8578" rotation="0" />
<Block type="RectFat" material="ice" x="5.3847" y="0.4478" rotation="90" />
<Block type="RectFat" material="ice" x="5.3847" y="1.3128" rotation="90" />
<Block type="CircleSmall" material="ice" x="5.3892" y="1.9628" rotation="0" />
<Block type="SquareSmall" material="ice" x="7.1373" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="7.6073" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="8.0773" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="8.5473" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="ice" x="9.0173" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.3723" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.8423" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.3123" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.7823" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.6073" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.0773" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.5473" y="-2.38" rotation="0" />
<Block type="SquareSmall" material="wood" x="7.8423" y="-1.935" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.3123" y="-1.935" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.0773" y="-1.49" rotation="0" />
<Pig type="BasicMedium" material="" x="0.5399" y="-0.855" rotation="0" />
<Pig type="BasicMedium" material="" x="0.5399" y="-3.105" rotation="0" />
<Pig type="BasicSmall" material="" x="4.6555" y="0.2308" rotation="0" />
</GameObjects>
</Level>
