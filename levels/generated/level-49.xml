<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdWhite" />
<Bird type="BirdBlue" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="RectSmall" material="wood" x="-1.7274" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="-0.3474" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="-1.0374" y="-2.51" rotation="0" />
<Block type="RectSmall" material="stone" x="-0.0174" y="-3.06" rotation="90" />
<Block type="RectSmall" material="stone" x="1.3626" y="-3.06" rotation="90" />
<Block type="RectMedium" material="stone" x="0.6726" y="-2.51" rotation="0" />
<Block type="RectFat" material="stone" x="-0.7674" y="-1.96" rotation="90" />
<Block type="RectFat" material="stone" x="0.4026" y="-1.96" rotation="90" />
<Block type="RectMedium" material="stone" x="-0.1824" y="-1.41" rotation="0" />
<Block type="RectTiny" material="wood" x="-0.8724" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="-0.8724" y="-0.625" rotation="90" />
<Block type="RectTiny" material="wood" x="0.5076" y="-1.07" rotation="90" />
<Block type="RectTiny" material="wood" x="0.5076" y="-0.625" rotation="90" />
<Block type="RectMedium" material="wood" x="-0.1824" y="-0.285" rotation="0" />
<Block type="RectTiny" material="ice" x="-0.7874" y="0.055" rotation="90" />
<Block type="RectTiny" material="ice" x="0.4226" y="0.055" rotation="90" />
<Block type="RectSmall" material="wood" x="3.3018" y="-3.06" rotation="90" />
<Block type="RectSmall" material="wood" x="4.6818" y="-3.06" rotation="90" />
<Block type="RectMedium" material="wood" x="3.9918" y="-2.51" rotation="0" />
<Block type="RectTiny" material="wood" x="3.3018" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="3.3018" y="-1.725" rotation="90" />
<Block type="RectTiny" material="wood" x="4.6818" y="-2.17" rotation="90" />
<Block type="RectTiny" material="wood" x="4.6818" y="-1.725" rotation="90" />
<Block type="RectMedium" material="wood" x="3.9918" y="-1.385" rotation="0" />
<Block type="CircleSmall" material="wood" x="3.3913" y="-1.05" rotation="0" />
<Block type="CircleSmall" material="wood" x="4.6013" y="-1.05" rotation="0" />
<Platform type="Platform" material="" x="4.0168" y="0.4058" rotation="0" scaleX="3.8079" scaleY="0.4688" />
<Platform type="Platform" material="" x="5.9252" y="-3.3384" rotation="45" scaleX="1.4283" scaleY="0.7142" />
<Platform type="Platform" material="" x="7.6156" y="-3.5" rotation="0" scaleX="4.7774" scaleY="2.02" />
<Block type="RectFat" material="stone" x="6.3518" y="-2.4136" rotation="90" />
<Block type="RectFat" material="stone" x="6.3518" y="-1.5486" rotation="90" />
<Block type="SquareTiny" material="stone" x="6.3518" y="-1.0036" rotation="0" />
<Block type="RectFat" material="wood" x="8.8293" y="-2.4136" rotation="90" />
<Block type="RectFat" material="wood" x="8.8293" y="-1.5486" rotation="90" />
<Block type="SquareTiny" material="wood" x="8.8293" y="-1.0036" rotation="0" />
<Pig type="BasicSmall" material="" x="-0.1809" y="0.048" rotation="0" />
<Pig type="BasicSmall" material="" x="-1.0359" y="-3.277" rotation="0" />
<TNT type="" material="" x="3.9918" y="-2.055" rotation="0" />
</GameObjects>
</Level>
