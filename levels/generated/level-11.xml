<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlue" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="0.6045" y="-3.1541" rotation="45" scaleX="3.0573" scaleY="1.5287" />
<Platform type="Platform" material="" x="2.1317" y="-3.5" rotation="0" scaleX="3.6915" scaleY="4.3237" />
<Block type="RectFat" material="wood" x="1.3317" y="-1.6764" rotation="90" />
<Block type="RectFat" material="wood" x="2.8817" y="-1.6764" rotation="90" />
<Block type="RectBig" material="wood" x="2.1067" y="-1.1264" rotation="0" />
<Block type="RectSmall" material="ice" x="1.2267" y="-0.5764" rotation="90" />
<Block type="RectSmall" material="ice" x="2.9867" y="-0.5764" rotation="90" />
<Block type="RectBig" material="wood" x="2.1067" y="-0.0264" rotation="0" />
<Block type="RectTiny" material="ice" x="1.3117" y="0.3136" rotation="90" />
<Block type="RectTiny" material="ice" x="2.9017" y="0.3136" rotation="90" />
<Block type="RectSmall" material="stone" x="4.6878" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="6.4478" y="-3.06" rotation="90" />
<Block type="RectBig" material="stone" x="5.5678" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="4.6878" y="-1.96" rotation="90" />
<Block type="RectSmall" material="stone" x="6.4478" y="-1.96" rotation="90" />
<Block type="RectBig" material="wood" x="5.5678" y="-1.41" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7928" y="-1.07" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.7928" y="-0.625" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.3428" y="-1.07" rotation="0" />
<Block type="SquareSmall" material="wood" x="6.3428" y="-0.625" rotation="0" />
<Block type="RectBig" material="wood" x="5.5678" y="-0.285" rotation="0" />
<Block type="CircleSmall" material="wood" x="4.7773" y="0.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="6.3673" y="0.05" rotation="0" />
<Pig type="BasicMedium" material="" x="5.5678" y="-2.005" rotation="0" />
<Pig type="BasicSmall" material="" x="2.1082" y="-1.8934" rotation="0" />
</GameObjects>
</Level>
