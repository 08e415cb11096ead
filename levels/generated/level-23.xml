<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdYellow" />
<Bird type="BirdWhite" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Platform type="Platform" material="" x="-1.106" y="-3.3558" rotation="45" scaleX="1.2748" scaleY="0.6374" />
<Platform type="Platform" material="" x="0.4205" y="-3.5" rotation="0" scaleX="4.3196" scaleY="1.8029" />
<Block type="RectMedium" material="wood" x="-0.2945" y="-2.0681" rotation="90" />
<Block type="RectMedium" material="wood" x="1.0855" y="-2.0681" rotation="90" />
<Block type="RectMedium" material="wood" x="0.3955" y="-1.1031" rotation="0" />
<Block type="SquareTiny" material="wood" x="-0.2095" y="-0.8731" rotation="0" />
<Block type="SquareTiny" material="wood" x="1.0005" y="-0.8731" rotation="0" />
<Platform type="Platform" material="" x="0.4205" y="0.9342" rotation="0" scaleX="4.3196" scaleY="0.4688" />
<Block type="SquareSmall" material="wood" x="-0.6968" y="1.3142" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.6968" y="1.7592" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.6968" y="2.2042" rotation="90" />
<Block type="SquareTiny" material="wood" x="-0.6968" y="2.5392" rotation="0" />
<Block type="SquareSmall" material="wood" x="1.4877" y="1.3142" rotation="90" />
<Block type="SquareSmall" material="wood" x="1.4877" y="1.7592" rotation="90" />
<Block type="SquareSmall" material="wood" x="1.4877" y="2.2042" rotation="90" />
<Block type="SquareTiny" material="wood" x="1.4877" y="2.5392" rotation="0" />
<Platform type="Platform" material="" x="3.2177" y="-3.2296" rotation="45" scaleX="2.3897" scaleY="1.1948" />
<Platform type="Platform" material="" x="5.2674" y="-3.5" rotation="0" scaleX="5.5605" scaleY="3.3795" />
<Block type="RectFat" material="ice" x="3.753" y="-1.9786" rotation="90" />
<Block type="RectFat" material="ice" x="3.753" y="-1.1136" rotation="90" />
<Block type="CircleSmall" material="ice" x="3.7575" y="-0.4636" rotation="0" />
<Block type="RectFat" material="wood" x="6.7318" y="-1.9786" rotation="90" />
<Block type="RectFat" material="wood" x="6.7318" y="-1.1136" rotation="90" />
<Block type="CircleSmall" material="wood" x="6.7363" y="-0.4636" rotation="0" />
<Pig type="BasicSmall" material="" x="0.397" y="-0.7701" rotation="0" />
<Pig type="BasicSmall" material="" x="0.397" y="1.3072" rotation="0" />
<Pig type="BasicBig" material="" x="5.2424" y="-1.9186" rotation="0" />
</GameObjects>
</Level>
