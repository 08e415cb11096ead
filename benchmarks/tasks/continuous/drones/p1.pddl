; 2 drones, 3 packs, 5 parcels for 4 clinics.
(define (problem drones-1) (:domain drones)
  (:objects drone1 drone2 - drone
            pack1 pack2 pack3 - pack
            base - hub
            clinic1 clinic2 clinic3 clinic4 - clinic
            parcel1 parcel2 parcel3 parcel4 parcel5 - parcel)
  (:init
    (= (full) 600) (= (reserve) 90) (= (air) 30) (= (limit) 8) (= (airtime) 0) (= (rack-rate) 7) (= (max-payload) 4) (= (base-draw) 8) (= (draw-per-kg) 1.5) (crew-free base)
    (= (charge pack1) 380) (= (charge pack2) 600) (= (charge pack3) 480) (racked pack3 base)
    (at drone1 base) (idle drone1) (fitted pack1 drone1) (= (payload drone1) 0)
    (at drone2 base) (idle drone2) (fitted pack2 drone2) (= (payload drone2) 0)
    (chilled parcel1 base) (for parcel1 clinic3) (ordered parcel1) (wanted parcel1) (at 75 (not (wanted parcel1))) (= (mass parcel1) 1) (= (temp parcel1) 4) (= (leak parcel1) 0.006)
    (chilled parcel2 base) (for parcel2 clinic2) (ordered parcel2) (wanted parcel2) (at 75 (not (wanted parcel2))) (= (mass parcel2) 2) (= (temp parcel2) 4) (= (leak parcel2) 0.006)
    (chilled parcel3 base) (for parcel3 clinic3) (at 28 (ordered parcel3)) (wanted parcel3) (at 105 (not (wanted parcel3))) (= (mass parcel3) 1) (= (temp parcel3) 4) (= (leak parcel3) 0.006)
    (chilled parcel4 base) (for parcel4 clinic2) (at 28 (ordered parcel4)) (wanted parcel4) (at 105 (not (wanted parcel4))) (= (mass parcel4) 2) (= (temp parcel4) 4) (= (leak parcel4) 0.005)
    (chilled parcel5 base) (for parcel5 clinic3) (at 56 (ordered parcel5)) (wanted parcel5) (at 135 (not (wanted parcel5))) (= (mass parcel5) 2.5) (= (temp parcel5) 4) (= (leak parcel5) 0.005)
    (= (flight-time base clinic1) 12) (= (flight-time base clinic2) 13) (= (flight-time base clinic3) 11) (= (flight-time base clinic4) 14)
    (= (flight-time clinic1 base) 12) (= (flight-time clinic1 clinic2) 23) (= (flight-time clinic1 clinic3) 8) (= (flight-time clinic1 clinic4) 15)
    (= (flight-time clinic2 base) 13) (= (flight-time clinic2 clinic1) 23) (= (flight-time clinic2 clinic3) 20) (= (flight-time clinic2 clinic4) 23)
    (= (flight-time clinic3 base) 11) (= (flight-time clinic3 clinic1) 8) (= (flight-time clinic3 clinic2) 20) (= (flight-time clinic3 clinic4) 19)
    (= (flight-time clinic4 base) 14) (= (flight-time clinic4 clinic1) 15) (= (flight-time clinic4 clinic2) 23) (= (flight-time clinic4 clinic3) 19))
  (:goal (and
    (delivered parcel1) (delivered parcel2) (delivered parcel3) (delivered parcel4) (delivered parcel5)
    (at drone1 base) (at drone2 base)))
  (:metric minimize (+ (total-time) (* 0.5 (airtime)))))
