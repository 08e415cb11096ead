<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdYellow" />
<Bird type="BirdRed" />
<Bird type="BirdBlack" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.2521" y="-3.3649" rotation="45" scaleX="1.1944" scaleY="0.5972" />
<Platform type="Platform" material="" x="0.928" y="-3.5" rotation="0" scaleX="6.3907" scaleY="1.6891" />
<Block type="RectMedium" material="wood" x="-0.642" y="-2.1045" rotation="90" />
<Block type="RectMedium" material="wood" x="0.738" y="-2.1045" rotation="90" />
<Block type="RectMedium" material="wood" x="0.048" y="-1.1395" rotation="0" />
<Block type="RectMedium" material="wood" x="1.068" y="-2.1045" rotation="90" />
<Block type="RectMedium" material="wood" x="2.448" y="-2.1045" rotation="90" />
<Block type="RectMedium" material="wood" x="1.758" y="-1.1395" rotation="0" />
<Block type="RectTiny" material="ice" x="0.213" y="-0.7995" rotation="90" />
<Block type="RectTiny" material="ice" x="0.213" y="-0.3545" rotation="90" />
<Block type="RectTiny" material="ice" x="1.593" y="-0.7995" rotation="90" />
<Block type="RectTiny" material="ice" x="1.593" y="-0.3545" rotation="90" />
<Block type="RectMedium" material="ice" x="0.903" y="-0.0145" rotation="0" />
<Block type="SquareTiny" material="ice" x="0.298" y="0.2155" rotation="0" />
<Block type="SquareTiny" material="ice" x="1.508" y="0.2155" rotation="0" />
<Block type="RectMedium" material="stone" x="3.7444" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="5.5044" y="-2.645" rotation="90" />
<Block type="RectBig" material="stone" x="4.6244" y="-1.68" rotation="0" />
<Block type="RectSmall" material="wood" x="3.7444" y="-1.13" rotation="90" />
<Block type="RectSmall" material="wood" x="5.5044" y="-1.13" rotation="90" />
<Block type="RectBig" material="wood" x="4.6244" y="-0.58" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.8339" y="-0.245" rotation="0" />
<Block type="CircleSmall" material="wood" x="5.4239" y="-0.245" rotation="0" />
<Block type="RectMedium" material="stone" x="6.7187" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="8.0987" y="-2.645" rotation="90" />
<Block type="RectMedium" material="stone" x="7.4087" y="-1.68" rotation="0" />
<Block type="RectFat" material="stone" x="6.8237" y="-1.13" rotation="90" />
<Block type="RectFat" material="stone" x="7.9937" y="-1.13" rotation="90" />
<Block type="RectMedium" material="stone" x="7.4087" y="-0.58" rotation="0" />
<Block type="SquareTiny" material="stone" x="6.8037" y="-0.35" rotation="0" />
<Block type="SquareTiny" material="stone" x="8.0137" y="-0.35" rotation="0" />
<Pig type="BasicSmall" material="" x="1.7595" y="-2.7365" rotation="0" />
<Pig type="BasicSmall" material="" x="7.4102" y="-0.247" rotation="0" />
<Pig type="BasicSmall" material="" x="7.4102" y="-1.347" rotation="0" />
<Pig type="BasicSmall" material="" x="0.9045" y="0.3185" rotation="0" />
</GameObjects>
</Level>
