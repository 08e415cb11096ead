<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.336" y="-3.2851" rotation="45" scaleX="1.8994" scaleY="0.9497" />
<Platform type="Platform" material="" x="-0.5861" y="-3.5" rotation="0" scaleX="4.7969" scaleY="2.6862" />
<Block type="SquareHole" material="wood" x="-1.4911" y="-2.2054" rotation="0" />
<Block type="SquareHole" material="wood" x="-0.6111" y="-2.2054" rotation="0" />
<Block type="SquareHole" material="wood" x="0.2689" y="-2.2054" rotation="0" />
<Block type="SquareHole" material="stone" x="-1.0511" y="-1.3504" rotation="0" />
<Block type="SquareHole" material="stone" x="-0.1711" y="-1.3504" rotation="0" />
<Block type="SquareHole" material="stone" x="-0.6111" y="-0.4954" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.7756" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.7756" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.3256" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.3256" y="-2.825" rotation="0" />
<Block type="RectBig" material="wood" x="3.5506" y="-2.485" rotation="0" />
<Block type="RectSmall" material="wood" x="2.6706" y="-1.935" rotation="90" />
<Block type="RectSmall" material="wood" x="4.4306" y="-1.935" rotation="90" />
<Block type="RectBig" material="ice" x="3.5506" y="-1.385" rotation="0" />
<Block type="RectFat" material="stone" x="2.7756" y="-0.835" rotation="90" />
<Block type="RectFat" material="stone" x="4.3256" y="-0.835" rotation="90" />
<Block type="RectBig" material="stone" x="3.5506" y="-0.285" rotation="0" />
<Block type="RectTiny" material="wood" x="2.7556" y="0.055" rotation="90" />
<Block type="RectTiny" material="wood" x="4.3456" y="0.055" rotation="90" />
<Platform type="Platform" material="" x="3.5756" y="1.2355" rotation="0" scaleX="5.5567" scaleY="0.4688" />
<Block type="RectSmall" material="ice" x="2.8606" y="1.8255" rotation="90" />
<Block type="RectSmall" material="ice" x="4.2406" y="1.8255" rotation="90" />
<Block type="RectMedium" material="ice" x="3.5506" y="2.3755" rotation="0" />
<Block type="RectSmall" material="stone" x="2.8606" y="2.9255" rotation="90" />
<Block type="RectSmall" material="stone" x="4.2406" y="2.9255" rotation="90" />
<Block type="RectMedium" material="stone" x="3.5506" y="3.4755" rotation="0" />
<Block type="RectTiny" material="stone" x="2.9456" y="3.8155" rotation="90" />
<Block type="RectTiny" material="stone" x="4.1556" y="3.8155" rotation="90" />
<Platform type="Platform" material="" x="6.6095" y="-3.2495" rotation="45" scaleX="2.2145" scaleY="1.1072" />
<Platform type="Platform" material="" x="7.868" y="-3.5" rotation="0" scaleX="3.1499" scaleY="3.1318" />
<Block type="RectTiny" material="wood" x="7.153" y="-2.2678" rotation="90" />
<Block type="RectTiny" material="wood" x="7.153" y="-1.8228" rotation="90" />
<Block type="RectTiny" material="wood" x="8.533" y="-2.2678" rotation="90" />
<Block type="RectTiny" material="wood" x="8.533" y="-1.8228" rotation="90" />
<Block type="RectMedium" material="wood" x="7.843" y="-1.4828" rotation="0" />
<Block type="RectFat" material="stone" x="7.258" y="-0.9328" rotation="90" />
<Block type="RectFat" material="stone" x="8.428" y="-0.9328" rotation="90" />
<Block type="RectMedium" material="wood" x="7.843" y="-0.3828" rotation="0" />
<Block type="RectFat" material="stone" x="7.258" y="0.1672" rotation="90" />
<Block type="RectFat" material="stone" x="8.428" y="0.1672" rotation="90" />
<Block type="RectMedium" material="stone" x="7.843" y="0.7172" rotation="0" />
<Block type="SquareTiny" material="wood" x="7.238" y="0.9472" rotation="0" />
<Block type="SquareTiny" material="wood" x="8.448" y="0.9472" rotation="0" />
<Platform type="Platform" material="" x="7.868" y="2.5329" rotation="0" scaleX="3.1499" scaleY="0.4687" />
<Pig type="BasicSmall" material="" x="3.5521" y="-2.152" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8445" y="-0.0498" rotation="0" />
<Pig type="BasicSmall" material="" x="7.8445" y="-2.2748" rotation="0" />
<Pig type="BasicSmall" material="" x="3.5521" y="3.8085" rotation="0" />
</GameObjects>
</Level>
