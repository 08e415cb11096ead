<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectTiny" material="wood" x="0.2392" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="0.2392" y="-2.825" rotation="90" />
<Block type="RectTiny" material="wood" x="1.6192" y="-3.27" rotation="90" />
<Block type="RectTiny" material="wood" x="1.6192" y="-2.825" rotation="90" />
<Block type="RectMedium" material="stone" x="0.9292" y="-2.485" rotation="0" />
<Block type="RectSmall" material="ice" x="0.2392" y="-1.935" rotation="90" />
<Block type="RectSmall" material="ice" x="1.6192" y="-1.935" rotation="90" />
<Block type="RectMedium" material="ice" x="0.9292" y="-1.385" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.3442" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="0.3442" y="-0.6" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5142" y="-1.045" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.5142" y="-0.6" rotation="0" />
<Block type="RectMedium" material="wood" x="0.9292" y="-0.26" rotation="0" />
<Block type="RectTiny" material="stone" x="0.3242" y="0.08" rotation="90" />
<Block type="RectTiny" material="stone" x="1.5342" y="0.08" rotation="90" />
<Platform type="Platform" material="" x="0.9542" y="1.2107" rotation="0" scaleX="4.5145" scaleY="0.4688" />
<Block type="RectSmall" material="wood" x="0.0492" y="1.8007" rotation="90" />
<Block type="RectSmall" material="wood" x="1.8092" y="1.8007" rotation="90" />
<Block type="RectBig" material="wood" x="0.9292" y="2.3507" rotation="0" />
<Block type="RectFat" material="stone" x="0.1542" y="2.9007" rotation="90" />
<Block type="RectFat" material="stone" x="1.7042" y="2.9007" rotation="90" />
<Block type="RectBig" material="stone" x="0.9292" y="3.4507" rotation="0" />
<Block type="CircleSmall" material="wood" x="0.1387" y="3.7857" rotation="0" />
<Block type="CircleSmall" material="wood" x="1.7287" y="3.7857" rotation="0" />
<Platform type="Platform" material="" x="3.6694" y="-3.3433" rotation="45" scaleX="1.3846" scaleY="0.6923" />
<Platform type="Platform" material="" x="4.8345" y="-3.5" rotation="0" scaleX="3.1515" scaleY="1.9581" />
<Block type="RectFat" material="wood" x="4.2245" y="-2.4334" rotation="90" />
<Block type="RectFat" material="wood" x="5.3945" y="-2.4334" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8095" y="-1.8834" rotation="0" />
<Block type="RectTiny" material="stone" x="4.1195" y="-1.5434" rotation="90" />
<Block type="RectTiny" material="stone" x="4.1195" y="-1.0984" rotation="90" />
<Block type="RectTiny" material="stone" x="5.4995" y="-1.5434" rotation="90" />
<Block type="RectTiny" material="stone" x="5.4995" y="-1.0984" rotation="90" />
<Block type="RectMedium" material="stone" x="4.8095" y="-0.7584" rotation="0" />
<Block type="RectFat" material="wood" x="4.2245" y="-0.2084" rotation="90" />
<Block type="RectFat" material="wood" x="5.3945" y="-0.2084" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8095" y="0.3416" rotation="0" />
<Block type="CircleSmall" material="stone" x="4.209" y="0.6766" rotation="0" />
<Block type="CircleSmall" material="stone" x="5.419" y="0.6766" rotation="0" />
<Platform type="Platform" material="" x="4.8345" y="2.0916" rotation="0" scaleX="3.1515" scaleY="0.4687" />
<Block type="RectSmall" material="wood" x="4.1195" y="2.6816" rotation="90" />
<Block type="RectSmall" material="wood" x="5.4995" y="2.6816" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8095" y="3.2316" rotation="0" />
<Block type="RectSmall" material="ice" x="4.1195" y="3.7816" rotation="90" />
<Block type="RectSmall" material="ice" x="5.4995" y="3.7816" rotation="90" />
<Block type="RectMedium" material="wood" x="4.8095" y="4.3316" rotation="0" />
<Block type="RectTiny" material="wood" x="4.2045" y="4.6716" rotation="90" />
<Block type="RectTiny" material="wood" x="5.4145" y="4.6716" rotation="90" />
<Pig type="BasicMedium" material="" x="0.9292" y="3.9557" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9307" y="2.6837" rotation="0" />
<TNT type="" material="" x="4.8095" y="-0.3034" rotation="0" />
</GameObjects>
</Level>
