<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="stone" x="-1.3496" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="-1.3496" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="0.4104" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="0.4104" y="-2.825" rotation="90" />
<Block type="RectBig" material="wood" x="-0.4696" y="-2.485" rotation="0" />
<Block type="RectSmall" material="ice" x="-1.3496" y="-1.935" rotation="90" />
<Block type="RectSmall" material="ice" x="0.4104" y="-1.935" rotation="90" />
<Block type="RectBig" material="ice" x="-0.4696" y="-1.385" rotation="0" />
<Block type="RectTiny" material="stone" x="-1.3496" y="-1.045" rotation="90" />
<Block type="RectTiny" material="stone" x="-1.3496" y="-0.6" rotation="90" />
<Block type="RectTiny" material="stone" x="0.4104" y="-1.045" rotation="90" />
<Block type="RectTiny" material="stone" x="0.4104" y="-0.6" rotation="90" />
<Block type="RectBig" material="stone" x="-0.4696" y="-0.26" rotation="0" />
<Block type="SquareTiny" material="ice" x="-1.2646" y="-0.03" rotation="0" />
<Block type="SquareTiny" material="ice" x="0.3254" y="-0.03" rotation="0" />
<Platform type="Platform" material="" x="1.9969" y="-3.282" rotation="45" scaleX="1.9272" scaleY="0.9636" />
<Platform type="Platform" material="" x="3.3839" y="-3.5" rotation="0" scaleX="3.6529" scaleY="2.7254" />
<Block type="SquareSmall" material="wood" x="2.6539" y="-2.3979" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.1239" y="-2.3979" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.5939" y="-2.3979" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.0639" y="-2.3979" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.8889" y="-1.9529" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.3589" y="-1.9529" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.8289" y="-1.9529" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.1239" y="-1.5079" rotation="0" />
<Block type="SquareSmall" material="ice" x="3.5939" y="-1.5079" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.3589" y="-1.0629" rotation="0" />
<Pig type="BasicMedium" material="" x="-0.4696" y="-1.98" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.4681" y="-1.052" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.4681" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.4681" y="0.073" rotation="0" />
</GameObjects>
</Level>
