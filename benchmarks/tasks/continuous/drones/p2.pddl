; 3 drones, 5 packs, 12 parcels for 7 clinics.
(define (problem drones-2) (:domain drones)
  (:objects drone1 drone2 drone3 - drone
            pack1 pack2 pack3 pack4 pack5 - pack
            base - hub
            clinic1 clinic2 clinic3 clinic4 clinic5 clinic6 clinic7 - clinic
            parcel1 parcel2 parcel3 parcel4 parcel5 parcel6 parcel7 parcel8 parcel9 parcel10 parcel11 parcel12 - parcel)
  (:init
    (= (full) 600) (= (reserve) 90) (= (air) 30) (= (limit) 8) (= (airtime) 0) (= (rack-rate) 7) (= (max-payload) 4) (= (base-draw) 8) (= (draw-per-kg) 1.5) (crew-free base)
    (= (charge pack1) 600) (= (charge pack2) 380) (= (charge pack3) 600) (= (charge pack4) 380) (= (charge pack5) 480) (racked pack4 base) (racked pack5 base)
    (at drone1 base) (idle drone1) (fitted pack1 drone1) (= (payload drone1) 0)
    (at drone2 base) (idle drone2) (fitted pack2 drone2) (= (payload drone2) 0)
    (at drone3 base) (idle drone3) (fitted pack3 drone3) (= (payload drone3) 0)
    (chilled parcel1 base) (for parcel1 clinic1) (ordered parcel1) (wanted parcel1) (at 75 (not (wanted parcel1))) (= (mass parcel1) 2) (= (temp parcel1) 4) (= (leak parcel1) 0.005)
    (chilled parcel2 base) (for parcel2 clinic3) (ordered parcel2) (wanted parcel2) (at 75 (not (wanted parcel2))) (= (mass parcel2) 1.5) (= (temp parcel2) 4) (= (leak parcel2) 0.004)
    (chilled parcel3 base) (for parcel3 clinic2) (at 24 (ordered parcel3)) (wanted parcel3) (at 105 (not (wanted parcel3))) (= (mass parcel3) 2.5) (= (temp parcel3) 4) (= (leak parcel3) 0.004)
    (chilled parcel4 base) (for parcel4 clinic2) (at 24 (ordered parcel4)) (wanted parcel4) (at 105 (not (wanted parcel4))) (= (mass parcel4) 1) (= (temp parcel4) 4) (= (leak parcel4) 0.004)
    (chilled parcel5 base) (for parcel5 clinic4) (at 48 (ordered parcel5)) (wanted parcel5) (at 135 (not (wanted parcel5))) (= (mass parcel5) 1.5) (= (temp parcel5) 4) (= (leak parcel5) 0.006)
    (chilled parcel6 base) (for parcel6 clinic3) (at 48 (ordered parcel6)) (wanted parcel6) (at 135 (not (wanted parcel6))) (= (mass parcel6) 1.5) (= (temp parcel6) 4) (= (leak parcel6) 0.005)
    (chilled parcel7 base) (for parcel7 clinic3) (at 72 (ordered parcel7)) (wanted parcel7) (at 150 (not (wanted parcel7))) (= (mass parcel7) 1.5) (= (temp parcel7) 4) (= (leak parcel7) 0.006)
    (chilled parcel8 base) (for parcel8 clinic2) (at 72 (ordered parcel8)) (wanted parcel8) (at 150 (not (wanted parcel8))) (= (mass parcel8) 1) (= (temp parcel8) 4) (= (leak parcel8) 0.004)
    (chilled parcel9 base) (for parcel9 clinic1) (at 96 (ordered parcel9)) (wanted parcel9) (at 180 (not (wanted parcel9))) (= (mass parcel9) 1.5) (= (temp parcel9) 4) (= (leak parcel9) 0.004)
    (chilled parcel10 base) (for parcel10 clinic4) (at 96 (ordered parcel10)) (wanted parcel10) (at 180 (not (wanted parcel10))) (= (mass parcel10) 1.5) (= (temp parcel10) 4) (= (leak parcel10) 0.004)
    (chilled parcel11 base) (for parcel11 clinic2) (at 120 (ordered parcel11)) (wanted parcel11) (at 195 (not (wanted parcel11))) (= (mass parcel11) 1.5) (= (temp parcel11) 4) (= (leak parcel11) 0.006)
    (chilled parcel12 base) (for parcel12 clinic4) (at 120 (ordered parcel12)) (wanted parcel12) (at 195 (not (wanted parcel12))) (= (mass parcel12) 1) (= (temp parcel12) 4) (= (leak parcel12) 0.004)
    (= (flight-time base clinic1) 16) (= (flight-time base clinic2) 10) (= (flight-time base clinic3) 11) (= (flight-time base clinic4) 13) (= (flight-time base clinic5) 16) (= (flight-time base clinic6) 11) (= (flight-time base clinic7) 18)
    (= (flight-time clinic1 base) 16) (= (flight-time clinic1 clinic2) 24) (= (flight-time clinic1 clinic3) 17) (= (flight-time clinic1 clinic4) 5) (= (flight-time clinic1 clinic5) 20) (= (flight-time clinic1 clinic6) 17) (= (flight-time clinic1 clinic7) 22)
    (= (flight-time clinic2 base) 10) (= (flight-time clinic2 clinic1) 24) (= (flight-time clinic2 clinic3) 17) (= (flight-time clinic2 clinic4) 22) (= (flight-time clinic2 clinic5) 21) (= (flight-time clinic2 clinic6) 13) (= (flight-time clinic2 clinic7) 18)
    (= (flight-time clinic3 base) 11) (= (flight-time clinic3 clinic1) 17) (= (flight-time clinic3 clinic2) 17) (= (flight-time clinic3 clinic4) 14) (= (flight-time clinic3 clinic5) 7) (= (flight-time clinic3 clinic6) 19) (= (flight-time clinic3 clinic7) 26)
    (= (flight-time clinic4 base) 13) (= (flight-time clinic4 clinic1) 5) (= (flight-time clinic4 clinic2) 22) (= (flight-time clinic4 clinic3) 14) (= (flight-time clinic4 clinic5) 17) (= (flight-time clinic4 clinic6) 16) (= (flight-time clinic4 clinic7) 22)
    (= (flight-time clinic5 base) 16) (= (flight-time clinic5 clinic1) 20) (= (flight-time clinic5 clinic2) 21) (= (flight-time clinic5 clinic3) 7) (= (flight-time clinic5 clinic4) 17) (= (flight-time clinic5 clinic6) 24) (= (flight-time clinic5 clinic7) 31)
    (= (flight-time clinic6 base) 11) (= (flight-time clinic6 clinic1) 17) (= (flight-time clinic6 clinic2) 13) (= (flight-time clinic6 clinic3) 19) (= (flight-time clinic6 clinic4) 16) (= (flight-time clinic6 clinic5) 24) (= (flight-time clinic6 clinic7) 9)
    (= (flight-time clinic7 base) 18) (= (flight-time clinic7 clinic1) 22) (= (flight-time clinic7 clinic2) 18) (= (flight-time clinic7 clinic3) 26) (= (flight-time clinic7 clinic4) 22) (= (flight-time clinic7 clinic5) 31) (= (flight-time clinic7 clinic6) 9))
  (:goal (and
    (delivered parcel1) (delivered parcel2) (delivered parcel3) (delivered parcel4) (delivered parcel5) (delivered parcel6) (delivered parcel7) (delivered parcel8) (delivered parcel9) (delivered parcel10) (delivered parcel11) (delivered parcel12)
    (at drone1 base) (at drone2 base) (at drone3 base)))
  (:metric minimize (+ (total-time) (* 0.5 (airtime)))))
