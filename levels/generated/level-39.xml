<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-2.4708" y="-3.2057" rotation="45" scaleX="2.6013" scaleY="1.3007" />
<Platform type="Platform" material="" x="-0.374" y="-3.5" rotation="0" scaleX="5.633" scaleY="3.6788" />
<Block type="SquareSmall" material="wood" x="-1.9115" y="-2.0928" rotation="90" />
<Block type="SquareSmall" material="wood" x="-1.9115" y="-1.6478" rotation="90" />
<Block type="SquareSmall" material="wood" x="-1.9115" y="-1.2028" rotation="90" />
<Block type="SquareSmall" material="wood" x="-1.9115" y="-0.7578" rotation="90" />
<Block type="CircleSmall" material="wood" x="-1.907" y="-0.3178" rotation="0" />
<Block type="SquareSmall" material="ice" x="1.1136" y="-2.0928" rotation="90" />
<Block type="SquareSmall" material="ice" x="1.1136" y="-1.6478" rotation="90" />
<Block type="SquareSmall" material="ice" x="1.1136" y="-1.2028" rotation="90" />
<Block type="SquareSmall" material="ice" x="1.1136" y="-0.7578" rotation="90" />
<Block type="SquareTiny" material="ice" x="1.1136" y="-0.4228" rotation="0" />
<Block type="RectFat" material="ice" x="2.7711" y="-3.06" rotation="90" />
<Block type="RectFat" material="ice" x="3.9411" y="-3.06" rotation="90" />
<Block type="RectMedium" material="ice" x="3.3561" y="-2.51" rotation="0" />
<Block type="RectSmall" material="wood" x="2.6661" y="-1.96" rotation="90" />
<Block type="RectSmall" material="wood" x="4.0461" y="-1.96" rotation="90" />
<Block type="RectMedium" material="wood" x="3.3561" y="-1.41" rotation="0" />
<Block type="RectTiny" material="ice" x="2.6661" y="-1.07" rotation="90" />
<Block type="RectTiny" material="ice" x="2.6661" y="-0.625" rotation="90" />
<Block type="RectTiny" material="ice" x="4.0461" y="-1.07" rotation="90" />
<Block type="RectTiny" material="ice" x="4.0461" y="-0.625" rotation="90" />
<Block type="RectMedium" material="ice" x="3.3561" y="-0.285" rotation="0" />
<Block type="SquareTiny" material="stone" x="2.7511" y="-0.055" rotation="0" />
<Block type="SquareTiny" material="stone" x="3.9611" y="-0.055" rotation="0" />
<Platform type="Platform" material="" x="3.3811" y="1.7378" rotation="0" scaleX="3.9149" scaleY="0.4688" />
<Block type="RectFat" material="wood" x="2.3934" y="2.3278" rotation="90" />
<Block type="RectFat" material="wood" x="2.3934" y="3.1928" rotation="90" />
<Block type="CircleSmall" material="wood" x="2.3979" y="3.8428" rotation="0" />
<Block type="RectFat" material="wood" x="4.3189" y="2.3278" rotation="90" />
<Block type="RectFat" material="wood" x="4.3189" y="3.1928" rotation="90" />
<Block type="SquareTiny" material="wood" x="4.3189" y="3.7378" rotation="0" />
<Pig type="BasicSmall" material="" x="3.3576" y="-1.077" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.3975" y="-2.0998" rotation="0" />
<Pig type="BasicSmall" material="" x="3.3576" y="2.1108" rotation="0" />
<TNT type="" material="" x="3.3561" y="-3.155" rotation="0" />
<TNT type="" material="" x="3.3561" y="-2.055" rotation="0" />
</GameObjects>
</Level>
