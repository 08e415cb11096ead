<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-0.3488" y="-3.1643" rotation="45" scaleX="2.9671" scaleY="1.4836" />
<Platform type="Platform" material="" x="2.0184" y="-3.5" rotation="0" scaleX="6.3486" scaleY="4.1961" />
<Block type="SquareSmall" material="wood" x="1.0534" y="-1.9272" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5234" y="-1.9272" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.9934" y="-1.9272" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.4634" y="-1.9272" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.9334" y="-1.9272" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.2884" y="-1.4822" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.7584" y="-1.4822" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.2284" y="-1.4822" rotation="0" />
<Block type="SquareSmall" material="wood" x="2.6984" y="-1.4822" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.5234" y="-1.0372" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.9934" y="-1.0372" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.4634" y="-1.0372" rotation="0" />
<Block type="SquareSmall" material="stone" x="1.7584" y="-0.5922" rotation="0" />
<Block type="SquareSmall" material="stone" x="2.2284" y="-0.5922" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.9934" y="-0.1472" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.2425" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="5.2425" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="5.2425" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="wood" x="5.2425" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="8.8538" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="8.8538" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="8.8538" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="wood" x="8.8538" y="-2.045" rotation="0" />
<Pig type="BasicSmall" material="" x="1.9949" y="0.2908" rotation="0" />
<Pig type="BasicBig" material="" x="7.0481" y="-3" rotation="0" />
</GameObjects>
</Level>
