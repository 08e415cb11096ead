<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
<Bird type="BirdBlack" />
<Bird type="BirdWhite" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="wood" x="-2.0835" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.7035" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="-1.3935" y="-1.68" rotation="0" />
<Block type="SquareTiny" material="stone" x="-1.9985" y="-1.45" rotation="0" />
<Block type="SquareTiny" material="stone" x="-0.7885" y="-1.45" rotation="0" />
<Block type="RectMedium" material="wood" x="1.9518" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="3.7118" y="-2.645" rotation="90" />
<Block type="RectBig" material="wood" x="2.8318" y="-1.68" rotation="0" />
<Block type="RectTiny" material="wood" x="1.9518" y="-1.34" rotation="90" />
<Block type="RectTiny" material="wood" x="1.9518" y="-0.895" rotation="90" />
<Block type="RectTiny" material="wood" x="3.7118" y="-1.34" rotation="90" />
<Block type="RectTiny" material="wood" x="3.7118" y="-0.895" rotation="90" />
<Block type="RectBig" material="wood" x="2.8318" y="-0.555" rotation="0" />
<Block type="CircleSmall" material="stone" x="2.0413" y="-0.22" rotation="0" />
<Block type="CircleSmall" material="stone" x="3.6313" y="-0.22" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.392" y="-3.277" rotation="0" />
<Pig type="BasicBig" material="" x="2.8318" y="-3" rotation="0" />
<Pig type="BasicMedium" material="" x="2.8318" y="-1.175" rotation="0" />
<Pig type="BasicSmall" material="" x="2.8333" y="-0.222" rotation="0" />
</GameObjects>
</Level>
