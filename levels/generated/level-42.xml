<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
<Camera x="0" y="2" minWidth="20" maxWidth="30" />
<Score highScore="0" />
<Birds>
<Bird type="BirdBlack" />
<Bird type="BirdRed" />
<Bird type="BirdYellow" />
</Birds>
<Slingshot x="-8" y="-2.5" />
<GameObjects>
<Block type="SquareSmall" material="wood" x="-0.6643" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.6643" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.6643" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="wood" x="-0.6643" y="-1.935" rotation="90" />
<Block type="SquareTiny" material="wood" x="-0.6643" y="-1.6" rotation="0" />
<Block type="SquareSmall" material="ice" x="2.9372" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="ice" x="2.9372" y="-2.825" rotation="90" />
<Block type="SquareSmall" material="ice" x="2.9372" y="-2.38" rotation="90" />
<Block type="SquareSmall" material="ice" x="2.9372" y="-1.935" rotation="90" />
<Block type="CircleSmall" material="ice" x="2.9417" y="-1.495" rotation="0" />
<Platform type="Platform" material="" x="1.1615" y="-0.0823" rotation="0" scaleX="6.5335" scaleY="0.4688" />
<Block type="SquareSmall" material="stone" x="3.8809" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="3.8809" y="-2.825" rotation="90" />
<Block type="CircleSmall" material="stone" x="3.8854" y="-2.385" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.2806" y="-3.27" rotation="90" />
<Block type="SquareSmall" material="stone" x="6.2806" y="-2.825" rotation="90" />
<Block type="SquareTiny" material="stone" x="6.2806" y="-2.49" rotation="0" />
<Platform type="Platform" material="" x="5.1058" y="-1.4384" rotation="0" scaleX="4.6558" scaleY="0.4688" />
<Block type="SquareSmall" material="stone" x="4.1408" y="-1.0584" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.6108" y="-1.0584" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.0808" y="-1.0584" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.5508" y="-1.0584" rotation="0" />
<Block type="SquareSmall" material="stone" x="6.0208" y="-1.0584" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.3758" y="-0.6134" rotation="0" />
<Block type="SquareSmall" material="wood" x="4.8458" y="-0.6134" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.3158" y="-0.6134" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.7858" y="-0.6134" rotation="0" />
<Block type="SquareSmall" material="ice" x="4.6108" y="-0.1684" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.0808" y="-0.1684" rotation="0" />
<Block type="SquareSmall" material="ice" x="5.5508" y="-0.1684" rotation="0" />
<Block type="SquareSmall" material="stone" x="4.8458" y="0.2766" rotation="0" />
<Block type="SquareSmall" material="stone" x="5.3158" y="0.2766" rotation="0" />
<Block type="SquareSmall" material="wood" x="5.0808" y="0.7216" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.4419" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="7.4419" y="-2.825" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.6119" y="-3.27" rotation="0" />
<Block type="SquareSmall" material="stone" x="8.6119" y="-2.825" rotation="0" />
<Block type="RectMedium" material="stone" x="8.0269" y="-2.485" rotation="0" />
<Block type="SquareHole" material="ice" x="8.0269" y="-1.94" rotation="0" />
<Pig type="BasicSmall" material="" x="8.0284" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="5.0823" y="-3.277" rotation="0" />
<Pig type="BasicSmall" material="" x="5.0823" y="1.1596" rotation="0" />
<TNT type="" material="" x="1.1365" y="-3.155" rotation="0" />
</GameObjects>
</Level>
