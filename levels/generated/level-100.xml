<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="ice" x="-1.9288" y="-3.27" rotation="90" />
<Block type="RectTiny" material="ice" x="-1.9288" y="-2.825" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.5488" y="-3.27" rotation="90" />
<Block type="RectTiny" material="ice" x="-0.5488" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="-1.2388" y="-2.485" rotation="0" />
<Block type="RectTiny" material="stone" x="-0.2188" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="-0.2188" y="-2.825" rotation="90" />
<Block type="RectTiny" material="stone" x="1.1612" y="-3.27" rotation="90" />
<Block type="RectTiny" material="stone" x="1.1612" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="0.4712" y="-2.485" rotation="0" />
<Block type="RectSmall" material="wood" x="-1.9288" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="-0.5488" y="-1.935" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.2388" y="-1.385" rotation="0" />
<Block type="RectSmall" material="wood" x="-0.2188" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="1.1612" y="-1.935" rotation="90" />
<Block type="RectMedium" material="wood" x="0.4712" y="-1.385" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.9688" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="ice" x="-0.9688" y="-0.6" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.2012" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="ice" x="0.2012" y="-0.6" rotation="0" />
<Block type="RectMedium" material="ice" x="-0.3838" y="-0.26" rotation="0" />
<Block type="RectTiny" material="stone" x="-0.9888" y="0.08" rotation="90" />
<Block type="RectTiny" material="stone" x="0.2212" y="0.08" rotation="90" />
<Platform type="Platform" material="" x="2.828" y="-3.2596" rotation="45" scaleX="2.1252" scaleY="1.0626" />
<Platform type="Platform" material="" x="4.0808" y="-3.5" rotation="0" scaleX="3.1638" scaleY="3.0055" />
<Block type="SquareHole" material="wood" x="3.6158" y="-2.1032" rotation="0" />
<Block type="SquareHole" material="wood" x="4.4958" y="-2.1032" rotation="0" />
<Block type="SquareHole" material="ice" x="4.0558" y="-1.2482" rotation="0" />
<Pig type="BasicSmall" material="" x="4.0573" y="-0.6052" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.2373" y="-3.277" rotation="0" />
<TNT type="" material="" x="-0.3838" y="-0.93" rotation="0" />
</GameObjects>
</Level>
