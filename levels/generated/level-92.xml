<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectFat" material="wood" x="-2.1837" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="-1.2937" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="-0.4037" y="-3.27" rotation="0" />
<Block type="RectFat" material="wood" x="0.4863" y="-3.27" rotation="0" />
<Block type="RectFat" material="stone" x="-1.7387" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="-0.8487" y="-2.825" rotation="0" />
<Block type="RectFat" material="stone" x="0.0413" y="-2.825" rotation="0" />
<Block type="RectFat" material="ice" x="-1.2937" y="-2.38" rotation="0" />
<Block type="RectFat" material="ice" x="-0.4037" y="-2.38" rotation="0" />
<Block type="RectFat" material="wood" x="-0.8487" y="-1.935" rotation="0" />
<Block type="RectFat" material="wood" x="1.912" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="wood" x="1.912" y="-2.515" rotation="0" />
<Block type="RectFat" material="ice" x="5.0249" y="-3.06" rotation="90" />
<Block type="SquareTiny" material="ice" x="5.0249" y="-2.515" rotation="0" />
<Pig type="BasicSmall" material="" x="3.47" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.8472" y="-1.497" rotation="0" />
</GameObjects>
</Level>
