### Rotaciones: a quién le toca en un canal.

command-rotation = rotacion
    .description = Túrnense para tener un rol
command-rotation-start = empezar
    .description = Empieza los turnos en este canal
command-rotation-start-name = nombre
    .description = Cómo se llama quien tiene el turno, por ejemplo dibujante
command-rotation-start-order = orden
    .description = A quién le toca después
    .queue = Por orden de llegada
    .random = Al azar, todos una vez por vuelta
    .lowest = Primero la menor puntuación, todos una vez por vuelta
    .highest = Primero la mayor puntuación, todos una vez por vuelta
command-rotation-start-turn = turno
    .description = Cuánto dura cada turno, por ejemplo 90s, 5m o 1d
command-rotation-start-role = rol
    .description = Solo anfitriones: un rol para quien tenga el turno
command-rotation-start-holders = titulares
    .description = Cuántos tienen el turno a la vez
command-rotation-start-minimum = minimo
    .description = Cuántos deben estar presentes para que sigan los turnos; 2 si no se indica
command-rotation-start-teams = equipos
    .description = Nombres de los equipos, separados por comas
command-rotation-start-alternate = alternar
    .description = Juega un solo equipo a la vez
command-rotation-start-rounds = rondas
    .description = Termina la partida tras estas rondas, con su clasificación
command-rotation-start-laps = vueltas
    .description = Termina la partida cuando todos hayan tenido estos turnos
command-rotation-status = estado
    .description = Mira a quién le toca, auséntate, cambia de equipo o pausa
command-rotation-join = unirse
    .description = Únete a la rotación de este canal
command-rotation-leave = salir
    .description = Deja tu lugar
command-rotation-next = siguiente
    .description = Termina el turno actual
command-rotation-appoint = designar
    .description = Da a alguien un turno fuera de orden
command-rotation-appoint-player = jugador
    .description = A quién le toca ahora
command-rotation-remove = quitar
    .description = Saca a alguien de la rotación
command-rotation-remove-player = jugador
    .description = Quién sale
command-rotation-score = puntuacion
    .description = Fija la puntuación de un jugador, para un orden por puntuación
command-rotation-score-player = jugador
    .description = De quién es la puntuación
command-rotation-score-points = puntos
    .description = Su total
command-rotation-end = terminar
    .description = Termina la rotación de este canal
command-rotation-award = premiar
    .description = Da puntos a un jugador y termina el turno actual
command-rotation-award-player = jugador
    .description = Quién anotó
command-rotation-award-points = puntos
    .description = Cuántos se suman; 1 si no se indica
command-rotation-restart = reiniciar
    .description = Reinicia esta ronda, con el mismo titular y todo su tiempo

rotation-alternate-needs-teams = Indica en `{ command-rotation-start-teams }` cuáles van a alternarse.
rotation-bad-turn = Indica en `{ command-rotation-start-turn }` una duración de 10 segundos a 366 días, por ejemplo 90s, 5m o 1d.
rotation-bad-teams = Indica en `{ command-rotation-start-teams }` de 2 a { $most } nombres distintos de hasta { $longest } caracteres, separados por comas.
rotation-bad-length = Una partida dura de 1 a { $most } rondas o vueltas.
rotation-two-lengths = Indica `{ command-rotation-start-rounds }` o `{ command-rotation-start-laps }`, pero no ambas.
rotation-no-turn-yet = Aún no le ha tocado a nadie. Pulsa { rotation-first-turn } para empezar.
rotation-join-to-resume = Solo un jugador puede reanudar esta rotación. Únete con { COMMAND("rotation join") }.
rotation-none = Este canal no tiene ninguna rotación. Empieza una con { COMMAND("rotation start") }.
rotation-gone = Esa rotación ya terminó, así que no cambió nada.
rotation-turn-over = Ese turno ya terminó, así que no cambió nada.
rotation-refused-paused = La rotación está en pausa, así que no cambió nada.
rotation-only-holder = Solo quien tiene el turno, { $host } o un anfitrión puede terminarlo.
rotation-only-manager = Solo { $host }, que empezó esta rotación, o un anfitrión puede hacer eso.

rotation-title = ## Rotación
rotation-not-begun = Únete para tener tu turno. Aún no le ha tocado a nadie.
rotation-round = ## Ronda { $round }
rotation-round-of-team = ## Ronda { $round }: { $team }
rotation-holder = titular
rotation-no-holder = Nadie tiene este turno.
rotation-up-next = -# Después: { $players }
rotation-deadline = -# Este turno termina { $when }.
rotation-players = Jugadores
rotation-nobody-yet = nadie todavía
rotation-away = { $player } (ausente)
rotation-away-with-score = { $player } ({ $score }, ausente)
rotation-waiting = { $count ->
    [one] Esperando jugadores: hace falta { $count } presente para seguir.
   *[other] Esperando jugadores: hacen falta { $count } presentes para seguir.
  }
rotation-paused = La rotación está en pausa.
rotation-ended = La rotación terminó.
rotation-ended-notice = { $round ->
    [0] La rotación se canceló.
   *[other] La rotación terminó en la ronda { $round }.
  }
rotation-idle = Nadie jugó durante toda una vuelta, así que la rotación se pausó sola. Cualquier jugador puede reanudarla.
rotation-departed = { $count ->
    [one] { $players } salió del servidor y queda fuera de la rotación.
   *[other] { $players } salieron del servidor y quedan fuera de la rotación.
  }
rotation-secret = **Secreto de tu turno**: { $secret }

rotation-began-advance = -# El turno anterior se dio por terminado.
rotation-began-timer = -# Se acabó el tiempo del turno anterior.
rotation-began-holder-left = -# Quien tenía el turno dejó su lugar.
rotation-began-appointment = -# Este turno se dio fuera de orden.
rotation-began-restart = -# Esta ronda volvió a empezar.

rotation-lasts-rounds = -# La partida termina con la ronda { $rounds }.
rotation-lasts-laps = { $laps ->
    [one] -# La partida termina cuando todos hayan tenido un turno.
   *[other] -# La partida termina cuando todos hayan tenido { $laps } turnos.
  }
rotation-lap = -# Vuelta { $lap } de { $laps }.
rotation-last-round = -# Esta es la última ronda.
rotation-scored = **Puntos**: { $points }
rotation-won = { $count ->
    [one] ## ¡Gana { $winners }!
   *[other] ## Empate: { $winners }
  }
rotation-standing = **{ $place }.º** { $name }: { $score }

rotation-first-turn = Primer turno
rotation-next-turn = Siguiente turno
rotation-join = Unirse
rotation-leave = Salir
rotation-more = Más
rotation-step-away = Ausentarme
rotation-come-back = Ya volví
rotation-team = Tu equipo
rotation-pause = Pausar
rotation-resume = Reanudar
rotation-end = Terminar
rotation-restart = Reiniciar ronda
rotation-winners = ¿Quién anotó? Da un punto y termina el turno
