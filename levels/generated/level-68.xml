<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="stone" x="0.0344" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="0.0344" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="stone" x="0.0344" y="-2.38" rotation="90" />
<Block type="SquareTiny" material="stone" x="0.0344" y="-2.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="3.2208" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2208" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="3.2208" y="-2.38" rotation="90" />
<Block type="CircleSmall" material="wood" x="3.2253" y="-1.94" rotation="0" />
<Platform type="Platform" material="" x="4.5053" y="-3.3448" rotation="45" scaleX="1.3714" scaleY="0.6857" />
<Platform type="Platform" material="" x="6.4829" y="-3.5" rotation="0" scaleX="5.6954" scaleY="1.9394" />
<Block type="RectFat" material="wood" x="5.5679" y="-2.6494" rotation="0" />
<Block type="RectFat" material="wood" x="6.4579" y="-2.6494" rotation="0" />
<Block type="RectFat" material="wood" x="7.3479" y="-2.6494" rotation="0" />
<Block type="RectFat" material="wood" x="6.0129" y="-2.2044" rotation="0" />
<Block type="RectFat" material="wood" x="6.9029" y="-2.2044" rotation="0" />
<Block type="RectFat" material="ice" x="6.4579" y="-1.7594" rotation="0" />
<Pig type="BasicMedium" material="" x="1.6276" y="-3.105" rotation="0" />
<Pig type="BasicSmall" material="" x="6.4594" y="-1.3214" rotation="0" />
</GameObjects>
</Level>
