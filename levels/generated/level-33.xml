<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
<Bird type="BirdBlue" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectMedium" material="ice" x="-0.012" y="-2.645" rotation="90" />
<Block type="RectMedium" material="ice" x="1.748" y="-2.645" rotation="90" />
<Block type="RectBig" material="stone" x="0.868" y="-1.68" rotation="0" />
<Block type="RectFat" material="wood" x="0.093" y="-1.13" rotation="90" />
<Block type="RectFat" material="wood" x="1.643" y="-1.13" rotation="90" />
<Block type="RectBig" material="wood" x="0.868" y="-0.58" rotation="0" />
<Block type="CircleSmall" material="wood" x="0.0775" y="-0.245" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.6675" y="-0.245" rotation="0" />
<Platform type="Platform" material="" x="0.893" y="0.9981" rotation="0" scaleX="6.4367" scaleY="0.4687" />
<Block type="RectFat" material="stone" x="0.093" y="1.5881" rotation="90" />
<Block type="RectFat" material="stone" x="1.643" y="1.5881" rotation="90" />
<Block type="RectBig" material="stone" x="0.868" y="2.1381" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.012" y="2.4781" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.012" y="2.9231" rotation="90" />
<Block type="RectTiny" material="wood" x="1.748" y="2.4781" rotation="90" />
<Block type="RectTiny" material="wood" x="1.748" y="2.9231" rotation="90" />
<Block type="RectBig" material="wood" x="0.868" y="3.2631" rotation="0" />
<Block type="RectTiny" material="stone" x="0.073" y="3.6031" rotation="90" />
<Block type="RectTiny" material="stone" x="1.663" y="3.6031" rotation="90" />
<Block type="RectTiny" material="wood" x="4.7288" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="4.7288" y="-2.825" rotation="90" />
<Block type="RectTiny" material="wood" x="6.4888" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="6.4888" y="-2.825" rotation="90" />
<Block type="RectBig" material="wood" x="5.6088" y="-2.485" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.8338" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.8338" y="-1.7" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.3838" y="-2.145" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.3838" y="-1.7" rotation="0" />
<Block type="RectBig" material="stone" x="5.6088" y="-1.36" rotation="0" />
<Block type="CircleSmall" material="ice" x="4.8183" y="-1.025" rotation="0" />
<Block type="CircleSmall" material="ice" x="6.4083" y="-1.025" rotation="0" />
<Pig type="BasicMedium" material="" x="0.868" y="-1.175" rotation="0" />
<Pig type="BasicMedium" material="" x="0.868" y="1.5431" rotation="0" />
<Pig type="BasicMedium" material="" x="0.868" y="-3.105" rotation="0" />
<Pig type="BasicBig" material="" x="5.6088" y="-0.75" rotation="0" />
</GameObjects>
</Level>
