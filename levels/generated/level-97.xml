<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="wood" x="-1.0526" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="0.7074" y="-2.645" rotation="90" />
<Block type="RectBig" material="wood" x="-0.1726" y="-1.68" rotation="0" />
<Block type="RectTiny" material="stone" x="-0.9676" y="-1.34" rotation="90" />
<Block type="RectTiny" material="stone" x="0.6224" y="-1.34" rotation="90" />
<Block type="RectFat" material="wood" x="2.3923" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="2.3923" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="wood" x="2.3968" y="-1.545" rotation="0" />
<Block type="RectFat" material="wood" x="5.2018" y="-3.06" rotation="90" />
<Block type="RectFat" material="wood" x="5.2018" y="-2.195" rotation="90" />
<Block type="CircleSmall" material="wood" x="5.2063" y="-1.545" rotation="0" />
<Platform type="Platform" material="" x="3.822" y="-0.4821" rotation="0" scaleX="5.296" scaleY="0.4688" />
<Block type="RectSmall" material="stone" x="2.917" y="0.1079" rotation="90" />
<Block type="RectSmall" material="stone" x="4.677" y="0.1079" rotation="90" />
<Block type="RectBig" material="stone" x="3.797" y="0.6579" rotation="0" />
<Block type="RectSmall" material="stone" x="2.917" y="1.2079" rotation="90" />
<Block type="RectSmall" material="stone" x="4.677" y="1.2079" rotation="90" />
<Block type="RectBig" material="stone" x="3.797" y="1.7579" rotation="0" />
<Block type="SquareHole" material="ice" x="3.797" y="2.3029" rotation="0" />
<Block type="RectMedium" material="wood" x="6.6677" y="-2.645" rotation="90" />
<Block type="RectMedium" material="wood" x="8.0477" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="7.3577" y="-1.68" rotation="0" />
<Block type="RectFat" material="ice" x="6.7727" y="-1.13" rotation="90" />
<Block type="RectFat" material="ice" x="7.9427" y="-1.13" rotation="90" />
<Block type="RectMedium" material="ice" x="7.3577" y="-0.58" rotation="0" />
<Block type="RectTiny" material="stone" x="6.7527" y="-0.24" rotation="90" />
<Block type="RectTiny" material="stone" x="7.9627" y="-0.24" rotation="90" />
<Pig type="BasicSmall" material="" x="-0.1711" y="-1.347" rotation="0" />
<Pig type="BasicSmall" material="" x="7.3592" y="-0.247" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7985" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="3.7985" y="0.9909" rotation="0" />
<TNT type="" material="" x="7.3577" y="-3.155" rotation="0" />
</GameObjects>
</Level>
