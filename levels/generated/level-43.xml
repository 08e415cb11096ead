<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.4594" y="-3.3242" rotation="45" scaleX="1.5538" scaleY="0.7769" />
<Platform type="Platform" material="" x="2.2063" y="-3.5" rotation="0" scaleX="4.9097" scaleY="2.1975" />
<Block type="SquareSmall" material="stone" x="1.2413" y="-2.5668" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.7113" y="-2.5668" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.1813" y="-2.5668" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.6513" y="-2.5668" rotation="0" />
<Block type="SquareSmall" material="stone" x="3.1213" y="-2.5668" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.4763" y="-2.1218" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.9463" y="-2.1218" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4163" y="-2.1218" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.8863" y="-2.1218" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.7113" y="-1.6768" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.1813" y="-1.6768" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.6513" y="-1.6768" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.9463" y="-1.2318" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4163" y="-1.2318" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.1813" y="-0.7868" rotation="0" />
<Platform type="Platform" material="" x="2.2063" y="1.3484" rotation="0" scaleX="4.9097" scaleY="0.4688" />
<Block type="RectFat" material="stone" x="1.5963" y="1.9384" rotation="90" />
<Block type="RectFat" material="stone" x="2.7663" y="1.9384" rotation="90" />
<Block type="RectMedium" material="wood" x="2.1813" y="2.4884" rotation="0" />
<Block type="RectSmall" material="wood" x="1.4913" y="3.0384" rotation="90" />
<Block type="RectSmall" material="wood" x="2.8713" y="3.0384" rotation="90" />
<Block type="RectMedium" material="wood" x="2.1813" y="3.5884" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.5763" y="3.8184" rotation="0" />
<Block type="SquareTiny" material="wood" x="2.7863" y="3.8184" rotation="0" />
<Block type="SquareHole" material="ice" x="5.1707" y="-3.065" rotation="0" />
<Block type="SquareHole" material="ice" x="6.0507" y="-3.065" rotation="0" />
<Block type="SquareHole" material="ice" x="5.6107" y="-2.21" rotation="0" />
<Platform type="Platform" material="" x="5.6357" y="0.1148" rotation="0" scaleX="4.1406" scaleY="0.4688" />
<Block type="SquareSmall" material="stone" x="4.6707" y="0.4948" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.1407" y="0.4948" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.6107" y="0.4948" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.0807" y="0.4948" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.5507" y="0.4948" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.9057" y="0.9398" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.3757" y="0.9398" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.8457" y="0.9398" rotation="0" />
<Block type="SquareSmall" material="ice" x="6.3157" y="0.9398" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.1407" y="1.3848" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.6107" y="1.3848" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.0807" y="1.3848" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.3757" y="1.8298" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.8457" y="1.8298" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.6107" y="2.2748" rotation="0" />
<Block type="RectFat" material="wood" x="7.773" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="7.773" y="-2.195" rotation="90" />
<Block type="SquareTiny" material="wood" x="7.773" y="-1.65" rotation="0" />
<Block type="RectFat" material="ice" x="9.285" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="9.285" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="ice" x="9.2895" y="-1.545" rotation="0" />
<Platform type="Platform" material="" x="8.554" y="-0.3792" rotation="0" scaleX="3.2688" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="7.824" y="0.0008" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.294" y="0.0008" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.764" y="0.0008" rotation="0" />
<Block type="SquareSmall" material="wood" x="9.234" y="0.0008" rotation="0" />
<Block type="SquareSmall" material="ice" x="8.059" y="0.4458" rotation="0" />
<Block type="SquareSmall" material="ice" x="8.529" y="0.4458" rotation="0" />
<Block type="SquareSmall" material="ice" x="8.999" y="0.4458" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.294" y="0.8908" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.764" y="0.8908" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.529" y="1.3358" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1828" y="3.9214" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1828" y="1.7214" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1828" y="-0.3488" rotation="0" />
<Pig type="BasicSmall" material="" x="8.5305" y="-3.277" rotation="0" />
<TNT type="" material="" x="2.1813" y="2.9434" rotation="0" />
</GameObjects>
</Level>
